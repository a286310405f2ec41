//! Shapes, forces and anchors, to and from the tagged objects that JS writes them as.

use super::values::{Fields, FromJs, Record, list, mismatch, vector_to_js};
use crate::options::unknown_name;
use crate::{
    Anchor, BodyHandle, Error, Force, MAX_SHAPE_DEPTH, MAX_SHAPE_PARTS, Result, Shape, Vec2,
};
use wasm_bindgen::prelude::*;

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
            let points = fields.array("points", MAX_SHAPE_PARTS)?;
            *parts += points.len();
            let points = points.iter().map(|point| Vec2::from_js("a point", point));
            let points = points.collect::<Result<_>>()?;
            Shape::Polygon { points }
        }
        "union" | "intersection" | "subtraction" => {
            let shapes = fields.array("shapes", MAX_SHAPE_PARTS)?;
            let shapes = shapes.iter().map(|part| read_shape(part, depth + 1, parts));
            let (shapes, smooth) = (shapes.collect::<Result<_>>()?, fields.or_default("smooth")?);
            match kind.as_str() {
                "union" => Shape::Union { shapes, smooth },
                "intersection" => Shape::Intersection { shapes, smooth },
                _ => Shape::Subtraction { shapes, smooth },
            }
        }
        "inverse" => {
            let inner = read_shape(&fields.required("shape")?, depth + 1, parts)?;
            Shape::Inverse(Box::new(inner))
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

pub(super) fn shape_to_js(shape: &Shape) -> Record {
    let tagged = |kind: &str| Record::new().with("type", kind);
    let combined = |kind, shapes: &[Shape], smooth: &f32| {
        (tagged(kind).with("shapes", list(shapes.iter().map(shape_to_js)))).with("smooth", *smooth)
    };
    match shape {
        &Shape::Circle { center, radius } => tagged("circle")
            .with_vector("center", center)
            .with("radius", radius),
        &Shape::Box {
            center,
            half_size,
            angle,
            rounding,
        } => tagged("box")
            .with_vector("center", center)
            .with_vector("halfSize", half_size)
            .with("angle", angle)
            .with("rounding", rounding),
        &Shape::Capsule { from, to, radius } => tagged("capsule")
            .with_vector("from", from)
            .with_vector("to", to)
            .with("radius", radius),
        &Shape::HalfPlane { point, normal } => tagged("half-plane")
            .with_vector("point", point)
            .with_vector("normal", normal),
        Shape::Polygon { points } => {
            tagged("polygon").with("points", list(points.iter().copied().map(vector_to_js)))
        }
        Shape::Union { shapes, smooth } => combined("union", shapes, smooth),
        Shape::Intersection { shapes, smooth } => combined("intersection", shapes, smooth),
        Shape::Subtraction { shapes, smooth } => combined("subtraction", shapes, smooth),
        Shape::Inverse(inner) => tagged("inverse").with("shape", shape_to_js(inner)),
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
        Anchor::Point(point) => vector_to_js(point),
    }
}
