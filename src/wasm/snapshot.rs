//! Snapshots of a `World`. The input is in whole words, so its `length` in bytes comes with it.

use super::{buffers::Input, world::RawWorld};
use crate::{Result, World};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn snapshot(&self) -> Result<Uint8Array> {
        Ok(self.0.snapshot()?.as_slice().into())
    }

    pub fn restore(&mut self, bytes: &Input, length: usize) -> Result<()> {
        self.0.restore(&bytes.items()[..length])
    }

    pub fn from_snapshot(bytes: &Input, length: usize) -> Result<Self> {
        World::from_snapshot(&bytes.items()[..length]).map(Self::wrap)
    }
}
