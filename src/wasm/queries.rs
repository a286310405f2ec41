//! The spatial queries, which every class binds alike.

use crate::{Aabb, Batch, Circle, Error, Query, Result, Vec2};
use bytemuck::cast_slice;

/// JS gives `k` as any number, and may give infinity for "all".
pub(super) fn neighbor_count(k: f64) -> Result<usize> {
    if k >= 0.0 && k.floor() == k {
        return Ok(k as usize);
    }
    Err(Error::invalid(format!(
        "k is {k:?}; it must be a whole number, 0 or more"
    )))
}

/// Runs a flat array of queries, whose `kind` is its place in the table of `js/searchable.js`.
pub(super) fn run_batch(
    kind: u32,
    numbers: &[f32],
    run: impl FnOnce(&mut dyn Iterator<Item = Query>, &mut Batch) -> Result<()>,
) -> Result<Batch> {
    let mut batch = Batch::default();
    let queries: &mut dyn Iterator<Item = Query> = match kind {
        0 => &mut read::<Aabb>(numbers).map(Query::Rectangle),
        1 => &mut read::<Circle>(numbers).map(Query::Circle),
        2 => &mut read::<Vec2>(numbers).map(Query::Point),
        3 => {
            for (index, [_, _, k]) in read::<[f32; 3]>(numbers).enumerate() {
                neighbor_count(k.into())
                    .map_err(|error| error.about(format_args!("query {index}")))?;
            }
            &mut read::<[f32; 3]>(numbers).map(|[x, y, k]| Query::Nearest {
                point: Vec2::new(x, y),
                k: k as usize,
            })
        }
        _ => &mut read(numbers).map(Query::Ray),
    };
    run(queries, &mut batch).map(|()| batch)
}

fn read<T: bytemuck::Pod>(numbers: &[f32]) -> impl Iterator<Item = T> {
    cast_slice(numbers).iter().copied()
}

/// Binds the queries of `self.0` on a class. `$hit` turns a ray's hit into a `Record`.
macro_rules! bind_queries {
    ($class:ident, $hit:expr) => {
        const _: () = {
            use $crate::wasm::exchange::{Reply, hand_over, lend, with_input};
            use $crate::wasm::queries::{neighbor_count, run_batch};
            use $crate::wasm::values::Record;
            use $crate::{Aabb, Circle, Ray, Result, Vec2};

            #[wasm_bindgen]
            impl $class {
                pub fn count(&self) -> usize {
                    self.0.len()
                }

                pub fn query(&mut self, min_x: f32, min_y: f32, max_x: f32, max_y: f32) -> Reply {
                    lend(self.0.query(Aabb::from_edges(min_x, min_y, max_x, max_y)))
                }

                #[wasm_bindgen(js_name = queryCircle)]
                pub fn query_circle(&mut self, x: f32, y: f32, radius: f32) -> Reply {
                    lend(self.0.query_circle(Circle::new(Vec2::new(x, y), radius)))
                }

                #[wasm_bindgen(js_name = queryPoint)]
                pub fn query_point(&mut self, x: f32, y: f32) -> Reply {
                    lend(self.0.query_point(Vec2::new(x, y)))
                }

                pub fn nearest(&mut self, x: f32, y: f32, k: f64) -> Reply {
                    lend(neighbor_count(k).and_then(|k| self.0.nearest(Vec2::new(x, y), k)))
                }

                pub fn raycast(
                    &mut self,
                    x: f32,
                    y: f32,
                    direction_x: f32,
                    direction_y: f32,
                    max_distance: f32,
                ) -> Result<JsValue> {
                    let ray = Ray {
                        origin: Vec2::new(x, y),
                        direction: Vec2::new(direction_x, direction_y),
                        max_distance,
                    };
                    let hit = self.0.raycast(ray)?;
                    Ok(hit.map($hit).map_or(JsValue::NULL, Record::into))
                }

                #[wasm_bindgen(js_name = queryBatch)]
                pub fn query_batch(&mut self, kind: u32) -> Result<JsValue> {
                    let batch = with_input(|numbers| {
                        run_batch(kind, numbers, |queries, batch| {
                            self.0.query_batch(queries, batch)
                        })
                    })?;
                    let record = Record::new().with_words("offsets", &batch.offsets);
                    Ok(record.with_words("indices", &batch.indices).into())
                }

                pub fn density(
                    &mut self,
                    min_x: f32,
                    min_y: f32,
                    max_x: f32,
                    max_y: f32,
                    columns: u32,
                    rows: u32,
                ) -> Reply {
                    let region = Aabb::from_edges(min_x, min_y, max_x, max_y);
                    hand_over(self.0.density(region, columns, rows))
                }
            }
        };
    };
}
pub(super) use bind_queries;
