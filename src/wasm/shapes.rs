//! Shapes, forces and anchors, to and from the tagged objects that JS writes them as.

use super::from_js::{Fields, FromJs, mismatch};
use super::to_js::{set_field, to_untyped_js};
use crate::options::unknown_name;
use crate::{
    Anchor, BodyHandle, Error, Force, MAX_SHAPE_DEPTH, MAX_SHAPE_PARTS, Result, Shape, Vec2, memory,
};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

/// Not derived: the released serde form of these enums differs from their JS form.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/**
 * A solid, in its collider's own frame. Angles are in radians, anticlockwise with y up. `smooth` is
 * the width over which the shapes blend, and a subtraction is the first shape minus the rest.
 */
export type Shape =
    | { type: 'circle'; radius: number; center?: Vector }
    | { type: 'box'; halfSize: Vector; center?: Vector; angle?: number; rounding?: number }
    | { type: 'capsule'; from: Vector; to: Vector; radius: number }
    | { type: 'half-plane'; normal: Vector; point?: Vector }
    | { type: 'polygon'; points: readonly Vector[] }
    | { type: 'union' | 'intersection' | 'subtraction'; shapes: readonly Shape[]; smooth?: number }
    | { type: 'inverse'; shape: Shape };

/** Acts on every body. A `rate` is per second, and a `strength` is an acceleration that fades to 0 at `radius`. */
export type Force =
    | { type: 'wind'; velocity: Vector; rate: number }
    | { type: 'attractor'; center: Vector; strength: number; radius: number }
    | { type: 'drag'; rate: number };

/** What a body is tied to: another body's handle, or a fixed point, which makes a pin. */
export type Anchor = number | Vector;
";

const SHAPE_TYPES: [&str; 9] = [
    "circle",
    "box",
    "capsule",
    "half-plane",
    "polygon",
    "union",
    "intersection",
    "subtraction",
    "inverse",
];

impl FromJs for Shape {
    fn from_js(_: &str, value: &JsValue) -> Result<Self> {
        read_shape(value, 0, &mut 0)
    }
}

/// JS objects can refer to themselves or repeat a branch, so the limits are kept while reading.
fn read_shape(value: &JsValue, depth: usize, parts: &mut usize) -> Result<Shape> {
    *parts += 1;
    if depth > MAX_SHAPE_DEPTH || *parts > MAX_SHAPE_PARTS {
        return Err(Error::limit(format!(
            "the shape passes the limit of {MAX_SHAPE_DEPTH} levels or {MAX_SHAPE_PARTS} parts; split it into several colliders"
        )));
    }
    // The fields of every level are held at once.
    memory::check_headroom()?;
    let mut fields = Fields::of("shape", value)?;
    let kind: String = fields.required("type")?;
    let shape = match kind.as_str() {
        "circle" => Shape::Circle {
            center: fields.or_default("center")?,
            radius: fields.required("radius")?,
        },
        "box" => Shape::Box {
            center: fields.or_default("center")?,
            half_size: fields.required("halfSize")?,
            angle: fields.or_default("angle")?,
            rounding: fields.or_default("rounding")?,
        },
        "capsule" => Shape::Capsule {
            from: fields.required("from")?,
            to: fields.required("to")?,
            radius: fields.required("radius")?,
        },
        "half-plane" => Shape::HalfPlane {
            point: fields.or_default("point")?,
            normal: fields.required("normal")?,
        },
        "polygon" => {
            let mut points = Vec::new();
            for point in fields.array("points", MAX_SHAPE_PARTS)? {
                memory::push(&mut points, Vec2::from_js("a point", &point)?)?;
            }
            *parts += points.len();
            Shape::Polygon { points }
        }
        "union" | "intersection" | "subtraction" => {
            let mut shapes = Vec::new();
            for part in fields.array("shapes", MAX_SHAPE_PARTS)? {
                memory::push(&mut shapes, read_shape(&part, depth + 1, parts)?)?;
            }
            let smooth = fields.or_default("smooth")?;
            match kind.as_str() {
                "union" => Shape::Union { shapes, smooth },
                "intersection" => Shape::Intersection { shapes, smooth },
                _ => Shape::Subtraction { shapes, smooth },
            }
        }
        "inverse" => {
            let inner = read_shape(&fields.required("shape")?, depth + 1, parts)?;
            Shape::Inverse(memory::boxed(inner)?)
        }
        _ => {
            return Err(unknown_name(
                "shape type",
                &kind,
                &mut SHAPE_TYPES.into_iter(),
            ));
        }
    };
    fields.finish().map(|()| shape)
}

/// A JS object with a `type` and some serialisable fields.
macro_rules! tagged {
    ($kind:expr $(, $name:literal: $value:expr)*) => {{
        let object = JsValue::from(Object::new());
        set_field(&object, "type", $kind.into());
        $(set_field(&object, $name, to_untyped_js($value));)*
        object
    }};
}

pub(super) fn shape_to_js(shape: &Shape) -> JsValue {
    let combined = |kind: &str, shapes: &[Shape], smooth: &f32| {
        let object = tagged!(kind, "smooth": smooth);
        let shapes: Array = shapes.iter().map(shape_to_js).collect();
        set_field(&object, "shapes", shapes.into());
        object
    };
    match shape {
        Shape::Circle { center, radius } => tagged!("circle", "center": center, "radius": radius),
        Shape::Box {
            center,
            half_size,
            angle,
            rounding,
        } => {
            tagged!("box", "center": center, "halfSize": half_size, "angle": angle, "rounding": rounding)
        }
        Shape::Capsule { from, to, radius } => {
            tagged!("capsule", "from": from, "to": to, "radius": radius)
        }
        Shape::HalfPlane { point, normal } => {
            tagged!("half-plane", "point": point, "normal": normal)
        }
        Shape::Polygon { points } => tagged!("polygon", "points": points),
        Shape::Union { shapes, smooth } => combined("union", shapes, smooth),
        Shape::Intersection { shapes, smooth } => combined("intersection", shapes, smooth),
        Shape::Subtraction { shapes, smooth } => combined("subtraction", shapes, smooth),
        Shape::Inverse(inner) => {
            let object = tagged!("inverse");
            set_field(&object, "shape", shape_to_js(inner));
            object
        }
    }
}

impl FromJs for Force {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        let mut fields = Fields::of(name, value)?;
        let force = match fields.required::<String>("type")?.as_str() {
            "wind" => Self::Wind {
                velocity: fields.required("velocity")?,
                rate: fields.required("rate")?,
            },
            "attractor" => Self::Attractor {
                center: fields.required("center")?,
                strength: fields.required("strength")?,
                radius: fields.required("radius")?,
            },
            "drag" => Self::Drag {
                rate: fields.required("rate")?,
            },
            other => {
                let known = &mut ["wind", "attractor", "drag"].into_iter();
                return Err(unknown_name("force type", other, known));
            }
        };
        fields.finish().map(|()| force)
    }
}

impl FromJs for Anchor {
    fn from_js(name: &str, value: &JsValue) -> Result<Self> {
        (u32::from_js(name, value).map(|handle| Self::Body(BodyHandle(handle))))
            .or_else(|_| Vec2::from_js(name, value).map(Self::Point))
            .map_err(|_| mismatch(name, value, "a body's handle, or a point as [x, y]"))
    }
}

pub(super) fn anchor_to_js(anchor: Anchor) -> JsValue {
    match anchor {
        Anchor::Body(body) => body.0.into(),
        Anchor::Point(point) => to_untyped_js(&point),
    }
}
