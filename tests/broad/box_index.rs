use crate::oracle::*;
use crate::strategies::*;
use nearmiss::*;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
enum Step {
    Insert(Aabb, Group),
    Move(usize, Aabb),
    Remove(usize),
    Ask(Query),
    Pairs,
    Changes,
    Switch(Box<BroadPhaseOptions>),
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        20 => (any_box(), any_group()).prop_map(|(aabb, group)| Step::Insert(aabb, group)),
        20 => (any::<usize>(), any_box()).prop_map(|(which, aabb)| Step::Move(which, aabb)),
        20 => any::<usize>().prop_map(Step::Remove),
        10 => any_query().prop_map(Step::Ask),
        10 => Just(Step::Pairs),
        10 => Just(Step::Changes),
        1 => any_options().prop_map(|options| Step::Switch(options.into())),
    ]
}

fn pairs_of(model: &BTreeMap<u32, (Aabb, Group)>) -> BTreeSet<Pair> {
    let (handles, boxes): (Vec<u32>, Vec<_>) = model.iter().map(|(name, it)| (name, it.0)).unzip();
    let pairs = all_pairs(&boxes).into_iter();
    let pairs = pairs.map(|pair| pair.map(|place| handles[place as usize]));
    pairs
        .filter(|[a, b]| model[a].1.collides(model[b].1))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_sequence_of_edits_is_exact(options in any_options(), first in boxes(150), steps in vec(any_step(), 80)) {
        let (mut index, mut model) = (BoxIndex::new(options)?, BTreeMap::new());
        let mut reported = BTreeSet::new();
        let inserts = first.into_iter().map(|aabb| Step::Insert(aabb, Group::default()));
        for step in inserts.chain(steps) {
            let handles: Vec<u32> = model.keys().copied().collect();
            match step {
                Step::Insert(aabb, group) => {
                    prop_assert!(model.insert(index.insert(aabb, group)?, (aabb, group)).is_none());
                }
                Step::Move(..) | Step::Remove(_) if handles.is_empty() => {}
                Step::Move(which, aabb) => {
                    let handle = handles[which % handles.len()];
                    index.move_to(handle, aabb)?;
                    model.get_mut(&handle).unwrap().0 = aabb;
                }
                Step::Remove(which) => {
                    let handle = handles[which % handles.len()];
                    prop_assert_eq!(index.remove(handle)?, model.remove(&handle).unwrap().0);
                }
                Step::Ask(query) => {
                    let (mut batch, boxes) = (Batch::default(), model.iter().map(|(name, it)| (*name, it.0)));
                    index.query_batch([query], &mut batch)?;
                    prop_assert_eq!(in_order(query, &batch.indices), answer(&boxes.collect::<Vec<_>>(), query));
                }
                Step::Pairs => prop_assert_eq!(index.sorted_pairs()?, Vec::from_iter(pairs_of(&model))),
                Step::Changes => {
                    let (changes, now) = (index.pair_changes()?, pairs_of(&model));
                    prop_assert_eq!(changes.began, Vec::from_iter(&now - &reported));
                    prop_assert_eq!(changes.ended, Vec::from_iter(&reported - &now));
                    reported = now;
                }
                Step::Switch(options) => index.set_options(*options)?,
            }
            prop_assert_eq!(index.len(), model.len());
        }
    }
}

#[test]
fn a_removed_box_leaves_nothing_and_its_handle_is_refused() {
    let (here, there) = (aabb([0.0, 0.0, 1.0, 1.0]), aabb([50.0, 0.0, 51.0, 1.0]));
    for options in every_variant() {
        let mut index = BoxIndex::new(options).unwrap();
        let gone = index.insert(here, Group::default()).unwrap();
        assert_eq!(index.query(here).unwrap(), [gone]);
        index.move_to(gone, there).unwrap();
        index.remove(gone).unwrap();
        assert!(index.query(Aabb::EVERYTHING).unwrap().is_empty());
        let next = index.insert(here, Group::default()).unwrap();
        for error in [
            index.move_to(gone, here).err(),
            index.remove(gone).err(),
            index.get(gone).err(),
        ] {
            assert_eq!(error.unwrap().kind(), ErrorKind::UnknownHandle);
        }
        assert_eq!(index.query(Aabb::EVERYTHING).unwrap(), [next]);
    }
}

#[test]
fn a_box_in_the_slot_of_a_removed_one_begins_its_own_pairs() {
    let (here, group) = (aabb([0.0, 0.0, 1.0, 1.0]), Group::default());
    for options in every_variant() {
        let mut index = BoxIndex::new(options).unwrap();
        let [zone, old] = [(); 2].map(|()| index.insert(here, group).unwrap());
        index.pair_changes().unwrap();
        index.remove(old).unwrap();
        let new = index.insert(here, group).unwrap();
        let changes = index.pair_changes().unwrap();
        assert_eq!(changes.began, [[zone, new]]);
        assert_eq!(changes.ended, [[zone, old]]);
    }
}
