use nearmiss::lab::measure::{Recording, Viewer};
use nearmiss::render::{Picture, View};
use nearmiss::{Aabb, Query, Vec2};

fn unit(x: f32) -> Aabb {
    Aabb::from_edges(x, 0.0, x + 1.0, 1.0)
}

#[test]
fn pairs_and_hits_go_by_the_callers_order_while_objects_come_and_go() {
    // A wall; then a, b, c; then d, c, a.
    let boxes = [0.0, 0.5, 5.0, 5.5, 9.0, 0.5, 9.5].map(unit);
    let recording = Recording::new(&boxes, &[], &[9, 1, 2, 3, 4, 3, 1], &[1, 4, 7]).unwrap();
    let mut viewer = Viewer::new(recording, false).unwrap();
    assert_eq!(viewer.pairs(usize::MAX).unwrap(), [[0, 1], [2, 3]]);

    viewer.show(1).unwrap();
    assert_eq!(viewer.pairs(usize::MAX).unwrap(), [[0, 5], [4, 6]]);
    assert_eq!(viewer.pairs(1).unwrap(), [[0, 5]]);
    let mut picture = Picture::new(View {
        region: viewer.bounds(),
        pixel: 0.01,
    });
    let found = viewer.draw(&mut picture, Some(Query::Point(Vec2::new(10.25, 0.5))));
    assert_eq!(found.unwrap().unwrap().items, [6]);
    assert!(picture.sprites().len() > 4);
    assert!(viewer.show(2).is_err());
}

#[test]
fn the_view_leaves_out_infinite_edges_and_far_outliers() {
    let mut boxes: Vec<_> = (0..100).map(|x| unit(x as f32)).collect();
    boxes.extend([Aabb::EVERYTHING, unit(1e23)]);
    let recording = Recording::new(&boxes, &[], &[], &[0, 102]).unwrap();
    let bounds = Viewer::new(recording, false).unwrap().bounds();
    assert_eq!(bounds, Aabb::from_edges(0.0, 0.0, 100.0, 1.0));
}
