//! Boxes whose groups never pair with each other are not compared with each other.

use crate::oracle::*;
use crate::strategies::*;
use nearmiss::*;
use proptest::collection::vec;
use proptest::prelude::*;

const TEAM: usize = 20_000;

/// A box on the spot of a team, which pairs with all but that team.
fn member_of(team: usize) -> (Aabb, Group) {
    let x = 5.0 * team as f32;
    (
        aabb([x, 0.0, x + 1.0, 1.0]),
        Group::new(2 << team, !(2 << team)),
    )
}

fn bystander(index: usize) -> (Aabb, Group) {
    let corner = 3.0 * Vec2::new((index % 400) as f32, (1 + index / 400) as f32);
    (Aabb::new(corner, corner + 1.0), Group::default())
}

#[track_caller]
fn assert_linear(stats: BroadPhaseStats, most_each: u64) {
    let work = stats.checked + stats.visits;
    assert!(
        work <= most_each * stats.boxes,
        "{work} for {} boxes",
        stats.boxes
    );
}

#[test]
fn stacked_teams_take_linear_work() {
    for (teams, bystanders) in [(2, 0), (5, 0), (1, 100_000)] {
        let members = (0..teams * TEAM).map(|it| member_of(it % teams));
        let all = members.chain((0..bystanders).map(bystander));
        let (mut boxes, groups): (Vec<_>, Vec<_>) = all.unzip();
        boxes[teams * TEAM - 1] = member_of(0).0;
        let mut broad = BroadPhase::default();
        broad.update_grouped(&boxes, &groups).unwrap();
        assert_eq!(
            broad.pairs().unwrap().len(),
            if teams > 1 { TEAM } else { 0 }
        );
        assert_linear(broad.stats(), 20);
    }
}

#[test]
fn a_stacked_crowd_in_a_box_index_takes_linear_work_through_edits() {
    for bystanders in [0, 100_000] {
        let mut index = BoxIndex::default();
        for (aabb, group) in (0..bystanders).map(bystander) {
            index.insert(aabb, group).unwrap();
        }
        index.pairs().unwrap();
        let (spot, group) = member_of(0);
        index.insert(spot, Group::default()).unwrap();
        let crowd = Vec::from_iter((0..TEAM).map(|_| index.insert(spot, group).unwrap()));
        for moved in [0, 10, 3000, TEAM, TEAM, 100] {
            for &handle in &crowd[..moved] {
                index.move_to(handle, spot).unwrap();
            }
            assert_eq!(index.pairs().unwrap().len(), TEAM);
            assert_linear(index.stats(), 20);
        }
    }
}

/// Mostly members of a few stacked teams, so that crowds are found.
fn any_member() -> impl Strategy<Value = (Aabb, Group)> + Clone {
    prop_oneof![
        6 => (0..3usize).prop_map(member_of),
        1 => (any_box(), 0..3usize).prop_map(|(aabb, team)| (aabb, member_of(team).1)),
        1 => (0..3usize, any_group()).prop_map(|(team, group)| (member_of(team).0, group)),
        1 => (any_box(), any_group()),
    ]
}

fn expected_pairs(members: &[(Aabb, Group)]) -> Vec<Pair> {
    let mut pairs = all_pairs(&Vec::from_iter(members.iter().map(|it| it.0)));
    pairs.retain(|&[a, b]| members[a as usize].1.collides(members[b as usize].1));
    pairs
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn crowds_change_no_pair(
        options in any_options(),
        mut members in vec(any_member(), 200..500),
        moves in vec((any::<usize>(), any_member()), 60),
    ) {
        let (boxes, groups): (Vec<_>, Vec<_>) = members.iter().copied().unzip();
        let mut broad = BroadPhase::new(options)?;
        broad.update_grouped(&boxes, &groups)?;
        prop_assert_eq!(broad.sorted_pairs()?, expected_pairs(&members));

        let mut index = BoxIndex::new(options)?;
        for &(aabb, group) in &members {
            index.insert(aabb, group)?;
        }
        for moves in moves.chunks(20) {
            index.pairs()?;
            for &(which, (aabb, _)) in moves {
                let handle = which % members.len();
                index.move_to(handle as u32, aabb)?;
                members[handle].0 = aabb;
            }
            prop_assert_eq!(index.sorted_pairs()?, expected_pairs(&members));
            prop_assert_eq!(index.query(Aabb::EVERYTHING)?.len(), members.len());
        }
    }
}
