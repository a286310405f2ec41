//! `BroadPhase` and `BoxIndex`.

use super::CLOCK;
use super::exchange::{Reply, hand_over, lend, reply, with_input};
use super::queries::bind_queries;
use super::values::{Record, list, options_from_js, options_to_js, vector_to_js};
use crate::{
    Aabb, BoxIndex, BroadPhase, BroadPhaseOptions, BroadPhaseStats, Group, RayHit, Result,
};
use bytemuck::cast_slice;
use wasm_bindgen::prelude::*;

/// Binds what both classes have, on `self.0`.
macro_rules! bind_pair_finder {
    ($class:ident, $inner:ident) => {
        #[wasm_bindgen]
        impl $class {
            #[wasm_bindgen(constructor)]
            pub fn new(options: &JsValue) -> Result<Self> {
                let options = options_from_js("options", BroadPhaseOptions::default(), options)?;
                let mut inner = $inner::new(options)?;
                inner.set_clock(CLOCK);
                Ok(Self(inner))
            }

            pub fn options(&self) -> JsValue {
                options_to_js(self.0.options()).into()
            }

            #[wasm_bindgen(js_name = setOptions)]
            pub fn set_options(&mut self, changes: &JsValue) -> Result<()> {
                let options = options_from_js("options", *self.0.options(), changes)?;
                self.0.set_options(options)
            }

            pub fn pairs(&mut self, sorted: bool) -> Reply {
                lend(if sorted {
                    self.0.sorted_pairs()
                } else {
                    self.0.pairs()
                })
            }

            #[wasm_bindgen(js_name = pairsWith)]
            pub fn pairs_with(&mut self) -> Reply {
                hand_over(with_input(|boxes| self.0.pairs_with(boxes)))
            }

            pub fn stats(&self) -> JsValue {
                stats_to_js(&self.0.stats()).into()
            }
        }

        bind_queries!($class, hit_to_js);
    };
}

#[wasm_bindgen]
pub struct RawBroadPhase(BroadPhase);

bind_pair_finder!(RawBroadPhase, BroadPhase);

#[wasm_bindgen]
impl RawBroadPhase {
    pub fn update(&mut self, grouped: bool) -> Reply {
        let result = with_boxes(grouped, |boxes, groups| match groups {
            Some(groups) => self.0.update_grouped(boxes, groups),
            None => self.0.update(boxes),
        });
        reply(result.map(|()| 0))
    }

    #[wasm_bindgen(js_name = setStatic)]
    pub fn set_static(&mut self, grouped: bool) -> Result<()> {
        with_boxes(grouped, |boxes, groups| self.0.set_static(boxes, groups))
    }
}

#[wasm_bindgen]
pub struct RawBoxIndex(BoxIndex);

bind_pair_finder!(RawBoxIndex, BoxIndex);

#[wasm_bindgen]
impl RawBoxIndex {
    pub fn insert(
        &mut self,
        min_x: f32,
        min_y: f32,
        max_x: f32,
        max_y: f32,
        category: u32,
        mask: u32,
    ) -> Result<u32> {
        let aabb = Aabb::from_edges(min_x, min_y, max_x, max_y);
        self.0.insert(aabb, Group::new(category, mask))
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(
        &mut self,
        handle: u32,
        min_x: f32,
        min_y: f32,
        max_x: f32,
        max_y: f32,
    ) -> Reply {
        let aabb = Aabb::from_edges(min_x, min_y, max_x, max_y);
        reply(self.0.move_to(handle, aabb).map(|()| 0))
    }

    pub fn remove(&mut self, handle: u32) -> Result<()> {
        self.0.remove(handle).map(drop)
    }

    pub fn contains(&self, handle: u32) -> bool {
        self.0.get(handle).is_ok()
    }

    pub fn get(&self, handle: u32) -> Result<JsValue> {
        Ok(list(bytemuck::cast::<Aabb, [f32; 4]>(self.0.get(handle)?)))
    }
}

/// Reads the input as boxes, followed by a group for each if they are `grouped`.
fn with_boxes<R>(grouped: bool, call: impl FnOnce(&[Aabb], Option<&[Group]>) -> R) -> R {
    with_input(|words: &[u32]| {
        let groups = grouped.then_some(words.len() / 3);
        let (boxes, rest) = words.split_at(words.len() - groups.unwrap_or(0));
        call(cast_slice(boxes), grouped.then(|| cast_slice(rest)))
    })
}

fn hit_to_js(hit: RayHit) -> Record {
    (Record::new().with("index", hit.index)).with("distance", hit.distance)
}

pub(super) fn stats_to_js(stats: &BroadPhaseStats) -> Record {
    let record = Record::new().with_numbers(&[
        ("boxes", stats.boxes as f64),
        ("possible", stats.possible as f64),
        ("checked", stats.checked as f64),
        ("entries", stats.entries as f64),
        ("visits", stats.visits as f64),
        ("overlapping", stats.overlapping as f64),
        ("cells", stats.cells as f64),
        ("meanCellLoad", stats.mean_cell_load),
        ("maxCellLoad", stats.max_cell_load as f64),
        ("oversized", stats.oversized as f64),
        ("bytes", stats.bytes as f64),
        ("buildMs", stats.build_ms),
        ("pairsMs", stats.pairs_ms),
        ("broadMs", stats.broad_ms),
    ]);
    record.with(
        "cellSize",
        stats.cell_size.map_or(JsValue::NULL, vector_to_js),
    )
}
