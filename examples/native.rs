//! Finds the overlaps among a few boxes, then drops a ball: `cargo run --example native`.

use nearmiss::{Aabb, BodyOptions, BroadPhase, Circle, Vec2, World, WorldOptions};

fn main() -> nearmiss::Result<()> {
    let mut broad = BroadPhase::default();
    broad.update(&[
        Aabb::from_edges(0.0, 0.0, 2.0, 2.0),
        Aabb::from_edges(1.0, 1.0, 3.0, 3.0),
        Aabb::from_edges(8.0, 8.0, 9.0, 9.0),
    ])?;
    println!("pairs: {:?}", broad.sorted_pairs()?);
    println!(
        "nearest to (7, 7): {:?}",
        broad.nearest(Vec2::splat(7.0), 1)?
    );

    let mut world = World::new(WorldOptions {
        bounds: Some(Aabb::from_edges(0.0, 0.0, 10.0, 10.0)),
        gravity: Vec2::new(0.0, -9.81),
        ..WorldOptions::default()
    })?;
    let no_bounce = BodyOptions {
        restitution: 0.0,
        ..BodyOptions::default()
    };
    let ball = world.add_body(Circle::new(Vec2::new(5.0, 8.0), 0.5), &no_bounce)?;
    for _ in 0..180 {
        world.step(1.0 / 60.0)?;
    }
    println!("the ball rests at y = {:.1}", world.body(ball)?.position.y);
    Ok(())
}
