//! The spatial queries, which every class binds alike.

use super::buffers::Input;
use super::to_js::{Uint32s, to_js};
use crate::{Error, Query, Result, Vec2, printed::Printed};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// JS gives `k` as any number, and may give infinity for "all".
pub(super) fn neighbor_count(k: f64) -> Result<usize> {
    if k >= 0.0 && k.floor() == k {
        return Ok(k as usize);
    }
    Err(Error::invalid(format!(
        "k is {}; it must be a whole number, 0 or more",
        Printed(k)
    )))
}

/// The kinds of query that a batch can hold.
#[wasm_bindgen]
pub enum QueryKind {
    Rectangle = "rectangle",
    Circle = "circle",
    Point = "point",
    Nearest = "nearest",
    Ray = "ray",
}

/// The hits of query `q` are `indices.subarray(offsets[q], offsets[q + 1])`.
#[derive(Serialize, Tsify)]
pub struct Batch {
    /// One more than there are queries.
    offsets: Uint32s,
    /// Indices from a `BroadPhase`, else handles.
    indices: Uint32s,
}

/// Reads the input as queries of one kind, and has `run` answer them.
pub(super) fn run_batch(
    kind: QueryKind,
    input: &Input,
    run: &mut dyn FnMut(&mut dyn Iterator<Item = Query>, &mut crate::Batch) -> Result<()>,
) -> Result<Ts<Batch>> {
    let queries: &mut dyn Iterator<Item = Query> = match kind {
        QueryKind::Rectangle => &mut input.items().iter().copied().map(Query::Rectangle),
        QueryKind::Circle => &mut input.items().iter().copied().map(Query::Circle),
        QueryKind::Point => &mut input.items().iter().copied().map(Query::Point),
        QueryKind::Nearest => &mut nearest_queries(input.items())?,
        _ => &mut input.items().iter().copied().map(Query::Ray),
    };
    let mut batch = crate::Batch::default();
    run(queries, &mut batch)?;
    Ok(to_js(&Batch {
        offsets: Uint32s::copy_of(&batch.offsets),
        indices: Uint32s::copy_of(&batch.indices),
    }))
}

fn nearest_queries(rows: &[[f32; 3]]) -> Result<impl Iterator<Item = Query>> {
    for (index, &[_, _, k]) in rows.iter().enumerate() {
        neighbor_count(k.into()).map_err(|error| error.about(format_args!("query {index}")))?;
    }
    Ok(rows.iter().map(|&[x, y, k]| Query::Nearest {
        point: Vec2::new(x, y),
        k: k as usize,
    }))
}

/// Binds the queries on a class whose `self.0` answers them, and whose `self.1` is an `Output`.
macro_rules! bind_queries {
    ($class:ident, $hit:ty) => {
        const _: () = {
            use $crate::wasm::queries::{Batch, QueryKind, neighbor_count, run_batch};
            use $crate::{Aabb, Circle, Ray, Vec2};

            #[wasm_bindgen]
            impl $class {
                pub fn output_span(&self) -> usize {
                    self.1.span_address()
                }

                pub fn count(&self) -> usize {
                    self.0.len()
                }

                pub fn query(&mut self, min_x: f32, min_y: f32, max_x: f32, max_y: f32) -> Outcome {
                    let region = Aabb::from_edges(min_x, min_y, max_x, max_y);
                    self.1.point_at(self.0.query(region))
                }

                pub fn query_circle(&mut self, x: f32, y: f32, radius: f32) -> Outcome {
                    let circle = Circle::new(Vec2::new(x, y), radius);
                    self.1.point_at(self.0.query_circle(circle))
                }

                pub fn query_point(&mut self, x: f32, y: f32) -> Outcome {
                    self.1.point_at(self.0.query_point(Vec2::new(x, y)))
                }

                pub fn nearest(&mut self, x: f32, y: f32, k: f64) -> Outcome {
                    let found = neighbor_count(k).and_then(|k| self.0.nearest(Vec2::new(x, y), k));
                    self.1.point_at(found)
                }

                pub fn raycast(
                    &mut self,
                    x: f32,
                    y: f32,
                    direction_x: f32,
                    direction_y: f32,
                    max_distance: f32,
                ) -> Result<Option<Ts<$hit>>> {
                    let ray = Ray {
                        origin: Vec2::new(x, y),
                        direction: Vec2::new(direction_x, direction_y),
                        max_distance,
                    };
                    Ok(self.0.raycast(ray)?.as_ref().map(to_js))
                }

                pub fn query_batch(&mut self, kind: QueryKind, input: &Input) -> Result<Ts<Batch>> {
                    run_batch(kind, input, &mut |queries, batch| {
                        self.0.query_batch(queries, batch)
                    })
                }

                pub fn density(
                    &mut self,
                    min_x: f32,
                    min_y: f32,
                    max_x: f32,
                    max_y: f32,
                    columns: u32,
                    rows: u32,
                ) -> Result<Uint32s> {
                    let region = Aabb::from_edges(min_x, min_y, max_x, max_y);
                    Ok(Uint32s::copy_of(&self.0.density(region, columns, rows)?))
                }
            }
        };
    };
}
pub(super) use bind_queries;
