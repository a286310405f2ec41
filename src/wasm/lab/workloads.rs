//! The box workloads, for the benchmarks.

use crate::{Result, Workload};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = workloadNames)]
pub fn workload_names() -> Vec<String> {
    Workload::ALL.iter().map(|it| it.name().into()).collect()
}

#[wasm_bindgen(js_name = workloadBoxes)]
pub fn workload_boxes(name: &str, count: usize, seed: u32) -> Result<Vec<f32>> {
    let boxes = name.parse::<Workload>()?.boxes(count, seed.into());
    Ok(bytemuck::allocation::cast_vec(boxes))
}
