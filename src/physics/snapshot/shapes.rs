//! A shape: its kind, six numbers, and then its points or its operands.

use super::{Reader, Writer};
use crate::{MAX_SHAPE_DEPTH, Result, Shape, Vec2, memory};

impl Writer {
    pub(in crate::physics) fn shape(&mut self, shape: &Shape) {
        let (zero, none) = (Vec2::ZERO, &[][..]);
        let (kind, a, b, numbers, operands) = match *shape {
            Shape::Circle { center, radius } => (0, center, zero, [radius, 0.0], none),
            Shape::Box {
                center,
                half_size,
                angle,
                rounding,
            } => (1, center, half_size, [angle, rounding], none),
            Shape::Capsule { from, to, radius } => (2, from, to, [radius, 0.0], none),
            Shape::HalfPlane { point, normal } => (3, point, normal, [0.0; 2], none),
            Shape::Polygon { .. } => (4, zero, zero, [0.0; 2], none),
            Shape::Union { ref shapes, smooth } => (5, zero, zero, [smooth, 0.0], &shapes[..]),
            Shape::Intersection { ref shapes, smooth } => {
                (6, zero, zero, [smooth, 0.0], &shapes[..])
            }
            Shape::Subtraction { ref shapes, smooth } => {
                (7, zero, zero, [smooth, 0.0], &shapes[..])
            }
            Shape::Inverse(ref inner) => (8, zero, zero, [0.0; 2], std::slice::from_ref(&**inner)),
        };
        self.count(kind);
        self.put([a, b, numbers.into()]);
        match shape {
            Shape::Polygon { points } => self.list(points),
            _ => self.count(operands.len()),
        }
        operands.iter().for_each(|operand| self.shape(operand));
    }
}

impl Reader<'_> {
    /// Its numbers are not yet checked. `depth` counts the operators around it.
    pub(in crate::physics) fn shape(&mut self, depth: usize) -> Result<Shape> {
        let (kind, [a, b, Vec2 { x: c, y: d }]) = (self.word(), self.get::<[Vec2; 3]>());
        if kind == 4 {
            let mut points = Vec::new();
            self.list(&mut points)?;
            return Ok(Shape::Polygon { points });
        }
        let (count, mut shapes) = (self.count(), Vec::new());
        let has_its_operands = match kind {
            0..=3 => count == 0,
            5..=7 => count > 0,
            _ => kind == 8 && count == 1,
        };
        // Carving puts one more level around a shape.
        self.require(has_its_operands && depth <= MAX_SHAPE_DEPTH + 1)?;
        for _ in 0..count {
            memory::push(&mut shapes, self.shape(depth + 1)?)?;
        }
        Ok(match kind {
            0 => Shape::Circle {
                center: a,
                radius: c,
            },
            1 => Shape::Box {
                center: a,
                half_size: b,
                angle: c,
                rounding: d,
            },
            2 => Shape::Capsule {
                from: a,
                to: b,
                radius: c,
            },
            3 => Shape::HalfPlane {
                point: a,
                normal: b,
            },
            5 => Shape::Union { shapes, smooth: c },
            6 => Shape::Intersection { shapes, smooth: c },
            7 => Shape::Subtraction { shapes, smooth: c },
            _ => Shape::Inverse(memory::boxed(shapes.remove(0))?),
        })
    }
}
