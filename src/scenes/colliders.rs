//! Fits a scene's colliders to new options. They keep their handles, and what was cut out of them.

use super::state::SceneState;
use crate::{ColliderHandle, Result, Shape, World, memory};

/// Updates the colliders of the scene's definition, in all that the caller has not changed.
pub(super) fn update_own(
    world: &mut World,
    handles: &[ColliderHandle],
    old: &SceneState,
    new: &SceneState,
    restarts: bool,
) -> Result<()> {
    let stretch = new.view.size() / old.view.size();
    let definitions = (old.def.colliders)(old)
        .into_iter()
        .zip((new.def.colliders)(new));
    for (&handle, ((old_shape, old_options), (new_shape, new_options))) in
        handles.iter().zip(definitions)
    {
        let Ok((shape, &(mut options))) = world.collider(handle) else {
            continue;
        };
        if let Some(cuts) = shape.terms().strip_prefix(old_shape.terms()) {
            let carve = |shape, cut| subtract(shape, scaled(cut, stretch.y)?);
            world.set_carved_shape(handle, cuts.iter().try_fold(new_shape, carve)?)?;
        }
        options.position *= stretch;
        if options.spin == old_options.spin {
            options.spin = new_options.spin;
        }
        if restarts {
            options.angle = new_options.angle;
        }
        world.set_collider(handle, &options)?;
    }
    Ok(())
}

/// Keeps colliders at their place in the view, and at their share of its height.
pub(super) fn update_placed(
    world: &mut World,
    handles: &[ColliderHandle],
    old: &SceneState,
    new: &SceneState,
) -> Result<()> {
    let stretch = new.view.size() / old.view.size();
    for &handle in handles {
        let Ok((shape, &(mut options))) = world.collider(handle) else {
            continue;
        };
        options.position *= stretch;
        world.set_carved_shape(handle, scaled(shape, stretch.y)?)?;
        world.set_collider(handle, &options)?;
    }
    Ok(())
}

/// `shape` without `cut`. Repeated cuts share one subtraction, so that they do not nest.
fn subtract(shape: Shape, cut: Shape) -> Result<Shape> {
    let mut shapes = match shape {
        Shape::Subtraction {
            shapes,
            smooth: 0.0,
        } => shapes,
        whole => vec![whole],
    };
    memory::push(&mut shapes, cut)?;
    Ok(Shape::Subtraction {
        shapes,
        smooth: 0.0,
    })
}

/// A copy of a shape, scaled about its origin.
fn scaled(shape: &Shape, factor: f32) -> Result<Shape> {
    let all = |shapes: &[Shape]| {
        let mut copies = Vec::new();
        for shape in shapes {
            memory::push(&mut copies, scaled(shape, factor)?)?;
        }
        Result::Ok(copies)
    };
    Ok(match *shape {
        Shape::Circle { center, radius } => Shape::Circle {
            center: center * factor,
            radius: radius * factor,
        },
        Shape::Box {
            center,
            half_size,
            angle,
            rounding,
        } => Shape::Box {
            center: center * factor,
            half_size: half_size * factor,
            angle,
            rounding: rounding * factor,
        },
        Shape::Capsule { from, to, radius } => Shape::Capsule {
            from: from * factor,
            to: to * factor,
            radius: radius * factor,
        },
        Shape::HalfPlane { point, normal } => Shape::HalfPlane {
            point: point * factor,
            normal,
        },
        Shape::Polygon { points: ref own } => {
            let mut points = Vec::new();
            memory::copy(&mut points, own)?;
            points.iter_mut().for_each(|point| *point *= factor);
            Shape::Polygon { points }
        }
        Shape::Union { ref shapes, smooth } => Shape::Union {
            shapes: all(shapes)?,
            smooth: smooth * factor,
        },
        Shape::Intersection { ref shapes, smooth } => Shape::Intersection {
            shapes: all(shapes)?,
            smooth: smooth * factor,
        },
        Shape::Subtraction { ref shapes, smooth } => Shape::Subtraction {
            shapes: all(shapes)?,
            smooth: smooth * factor,
        },
        Shape::Inverse(ref shape) => Shape::Inverse(memory::boxed(scaled(shape, factor)?)?),
    })
}
