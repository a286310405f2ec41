use nearmiss::lab::play::{Gesture, Session, Settings};
use nearmiss::render::View;
use nearmiss::{Aabb, Algorithm, Clock, Scene, Vec2};
use serde_json::{Value, json};

fn settings(values: &Value) -> Settings {
    Settings::from_json(&values.to_string()).unwrap()
}

fn run(values: &Value, ticks: u32) -> Session {
    let mut session = Session::new(settings(values), Clock::default()).unwrap();
    advance(&mut session, ticks);
    session
}

fn advance(session: &mut Session, ticks: u32) {
    for _ in 0..ticks {
        while !session.tick(1000.0).unwrap() {}
    }
}

fn report_of(session: &mut Session, region: Aabb) -> Value {
    let pixel = region.size().x / 800.0;
    json!(session.draw(View { region, pixel }).unwrap())
}

/// Draws the whole scene.
fn report(session: &mut Session) -> Value {
    let bounds = report_of(session, View::default().region)["bounds"].take();
    report_of(session, serde_json::from_value(bounds).unwrap())
}

#[test]
fn the_inspectors_counts_add_up_to_twice_the_counters() {
    for algorithm in Algorithm::ALL {
        let values =
            json!({ "scene": "pile", "bodies": 120, "algorithm": algorithm.name(), "cellSize": 6 });
        let mut session = run(&values, 150);
        assert!(session.survey(1000.0).unwrap());
        let counters = report(&mut session)["counters"].take();
        let mut sums = [("checked", 0), ("overlapping", 0), ("contacts", 0)];
        for center in session.world().positions().collect::<Vec<_>>() {
            session.point(Gesture::Tap, center).unwrap();
            let inspection = report(&mut session)["inspection"].take();
            for (name, sum) in &mut sums {
                *sum += inspection[*name].as_u64().unwrap();
            }
        }
        for (name, sum) in sums {
            assert!(sum > 0);
            assert_eq!(
                sum,
                2 * counters[name].as_u64().unwrap(),
                "{name} of {algorithm:?}"
            );
        }
    }
}

#[test]
fn watching_and_switching_never_change_the_motion() {
    let tools = ["inspect", "rectangle", "circle", "point", "nearest", "ray"];
    for scene in Scene::ALL {
        let mut values = json!({ "scene": scene.name(), "bodies": 150 });
        let undisturbed = run(&values, 18).world().hash();
        let mut session = run(&values, 0);
        for turn in 0..18 {
            values["algorithm"] = json!(Algorithm::ALL[turn % Algorithm::ALL.len()].name());
            values["tool"] = json!(tools[turn % tools.len()]);
            values["coloring"] = json!("cell");
            values["cellSize"] = json!([1, 12, 300][turn % 3]);
            values["heatMap"] = json!(turn % 4 == 1);
            values["verify"] = json!(turn % 2 == 0);
            values["useBroadPhase"] = json!(turn % 5 != 0);
            session.configure(settings(&values)).unwrap();
            assert!(session.survey(1000.0).unwrap());
            advance(&mut session, 1);
            let verdict = report(&mut session)["verdict"].take();
            assert!(
                verdict.is_null() || verdict["missedInAll"] == 0,
                "{scene:?}: {verdict}"
            );
        }
        assert_eq!(session.world().hash(), undisturbed, "{scene:?}");
    }
}

#[test]
fn culling_leaves_out_exactly_the_bodies_out_of_view() {
    let mut session = run(&json!({ "bodies": 2000, "spread": 0.5 }), 5);
    let bounds: Aabb = serde_json::from_value(report(&mut session)["bounds"].take()).unwrap();
    let region = Aabb::around(bounds.center(), bounds.size() / 5.0);
    let world = session.world();
    let discs = world.positions().zip(world.radii());
    let hidden = discs
        .filter(|&(center, radius)| !Aabb::around(center, Vec2::splat(radius)).overlaps(&region));
    let expected = hidden.count();
    assert_eq!(report_of(&mut session, region)["culled"], expected);
}

#[test]
fn an_overlay_gets_an_inset_only_when_it_is_too_fine_to_read() {
    let inset = |values| report(&mut run(&values, 1))["inset"].is_object();
    assert!(!inset(json!({})));
    assert!(inset(json!({ "cellSize": 1 })));
    assert!(!inset(json!({ "cellSize": 1, "overlay": false })));
    assert!(inset(json!({ "bodies": 20_000, "algorithm": "bvh" })));
}

#[test]
fn a_change_abandons_an_unfinished_tick() {
    let mut values = json!({ "bodies": 20_000, "useBroadPhase": false });
    let mut session = run(&values, 0);
    assert!(!session.tick(0.0).unwrap());
    assert!(report(&mut session)["counters"].is_null());

    values["useBroadPhase"] = json!(true);
    session.configure(settings(&values)).unwrap();
    advance(&mut session, 1);
    assert_eq!(session.world().hash(), run(&values, 1).world().hash());
}

#[test]
fn a_solver_option_goes_back_to_the_scenes_own_when_it_is_unset() {
    let mut session = run(&json!({ "scene": "pile", "substeps": 3 }), 0);
    assert_eq!(session.world().options().substeps, 3);
    let own = json!({ "scene": "pile", "bodies": 20_000, "substeps": null });
    session.configure(settings(&own)).unwrap();
    assert_eq!(session.world().options(), run(&own, 0).world().options());
}

#[test]
fn every_declared_default_is_legal_and_bad_settings_are_named() {
    let declarations = Settings::declarations();
    let declarations = declarations.as_array().unwrap();
    let defaults: Value = declarations
        .iter()
        .map(|it| (it["name"].as_str().unwrap(), it["default"].clone()))
        .collect();
    assert_eq!(
        defaults.as_object().unwrap().len(),
        declarations.len(),
        "no name is used twice"
    );
    assert_eq!(
        settings(&defaults).effects(),
        settings(&json!({})).effects()
    );

    for (bad, named) in [
        (r#"{"tickRate":0}"#, "tickRate"),
        (r#"{"colour":1}"#, "colour"),
        ("[", "flat object"),
    ] {
        assert!(
            Settings::from_json(bad)
                .unwrap_err()
                .to_string()
                .contains(named)
        );
    }
}
