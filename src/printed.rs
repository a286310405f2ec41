//! Floats in error messages: `5.0`, `1e30`, `NaN`, as `{:?}` writes them.
//!
//! In wasm, JS finds the digits. One float that is formatted directly would link in the standard
//! library's code and tables for that, 9 KB gzipped.

use crate::{Aabb, Vec2};
use std::fmt::{self, Display, Formatter};

/// Displays a float, a point, a box or a list of floats.
pub(crate) struct Printed<T>(pub T);

impl Display for Printed<f64> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
        return formatter.write_str(&js::print(self.0));
        #[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
        write!(formatter, "{:?}", self.0)
    }
}

impl Display for Printed<f32> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
        return Printed(js::shortest(self.0)).fmt(formatter);
        #[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
        write!(formatter, "{:?}", self.0)
    }
}

impl Display for Printed<Vec2> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", Printed(self.0.x), Printed(self.0.y))
    }
}

impl Display for Printed<Aabb> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let edges: &[f32; 4] = bytemuck::cast_ref(&self.0);
        Printed(edges.as_slice()).fmt(formatter)
    }
}

impl<T: Copy> Display for Printed<&[T]>
where
    Printed<T>: Display,
{
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("[")?;
        for (index, &item) in self.0.iter().enumerate() {
            formatter.write_str(if index == 0 { "" } else { ", " })?;
            Printed(item).fmt(formatter)?;
        }
        formatter.write_str("]")
    }
}

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type Float;
        #[wasm_bindgen(js_name = Number)]
        fn float(number: f64) -> Float;
        #[wasm_bindgen(method, js_name = toString)]
        fn decimal(this: &Float) -> String;
        #[wasm_bindgen(method, js_name = toExponential)]
        fn exponential(this: &Float) -> js_sys::JsString;
        #[wasm_bindgen(method, js_name = toPrecision)]
        fn rounded(this: &Float, digits: u32) -> JsValue;
        #[wasm_bindgen(js_name = Number)]
        fn parse(text: JsValue) -> f64;
    }

    pub fn print(number: f64) -> String {
        if number.is_infinite() {
            return if number < 0.0 { "-inf" } else { "inf" }.into();
        }
        if number != 0.0 && !(1e-4..1e16).contains(&number.abs()) {
            return float(number).exponential().replace("+", "").into();
        }
        float(number).decimal() + if number.fract() == 0.0 { ".0" } else { "" }
    }

    /// The decimal with the fewest digits that rounds to `number`.
    pub fn shortest(number: f32) -> f64 {
        let wide = f64::from(number);
        let mut decimals = (1..=9).map(|digits| parse(float(wide).rounded(digits)));
        let found = decimals.find(|&decimal| decimal as f32 == number);
        found.unwrap_or(wide)
    }
}
