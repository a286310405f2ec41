//! The Play tab's session and settings. Structured values cross as JSON.

use crate::lab::play::{Session, Settings};
use crate::render::{Picture, View};
use crate::wasm::CLOCK;
use crate::{Aabb, Result, Vec2};
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

/// Every setting's declaration.
#[wasm_bindgen(js_name = settingsJson)]
pub fn settings_json() -> String {
    Settings::declarations().to_string()
}

/// What follows from some settings.
#[wasm_bindgen(js_name = effectsJson)]
pub fn effects_json(settings: &str) -> Result<String> {
    Ok(Settings::from_json(settings)?.effects().to_string())
}

/// See [`Session`].
#[wasm_bindgen]
pub struct RawSession(Session);

#[wasm_bindgen]
#[allow(
    missing_docs,
    reason = "each passes straight on to the method of the same name"
)]
impl RawSession {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Self> {
        Session::new(Settings::from_json(settings)?, CLOCK).map(Self)
    }

    pub fn configure(&mut self, settings: &str) -> Result<()> {
        self.0.configure(Settings::from_json(settings)?)
    }

    pub fn restart(&mut self) -> Result<()> {
        self.0.restart()
    }

    pub fn point(&mut self, gesture: &str, x: f32, y: f32) -> Result<()> {
        self.0.point(gesture.parse()?, Vec2::new(x, y))
    }

    pub fn tick(&mut self, budget_ms: f64) -> Result<bool> {
        self.0.tick(budget_ms)
    }

    pub fn survey(&mut self, budget_ms: f64) -> Result<bool> {
        self.0.survey(budget_ms)
    }

    pub fn hash(&self) -> String {
        self.0.world().hash()
    }

    pub fn draw(
        &mut self,
        min_x: f32,
        min_y: f32,
        max_x: f32,
        max_y: f32,
        pixel: f32,
    ) -> Result<String> {
        let region = Aabb::from_edges(min_x, min_y, max_x, max_y);
        Ok(serde_json::json!(self.0.draw(View { region, pixel })?).to_string())
    }

    pub fn picture(&self, spare: Option<js_sys::ArrayBuffer>) -> Uint32Array {
        copy_out(self.0.picture(), spare)
    }

    pub fn inset(&self) -> Uint32Array {
        copy_out(self.0.inset(), None)
    }
}

/// Uses `spare` if it is large enough: megabytes of new memory every frame would cost more than the copy.
fn copy_out(picture: &Picture, spare: Option<js_sys::ArrayBuffer>) -> Uint32Array {
    let words = picture.words();
    let bytes = size_of_val(words);
    let buffer = spare
        .filter(|spare| spare.byte_length() as usize >= bytes)
        .unwrap_or_else(|| js_sys::ArrayBuffer::new((bytes + bytes / 4) as _));
    let copy = Uint32Array::new_with_byte_offset_and_length(&buffer, 0, words.len() as u32);
    copy.copy_from(words);
    copy
}
