//! Replays a search with a recorder listening.

use super::Recorder;
use crate::broad::shared::{Findings, Job, Referee, ShelfView, Sink};
use crate::broad::{BroadPhase, Query};
use crate::{Aabb, Error, Result};

/// The work that was done for one box or one query.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Trace {
    /// The cells, strips or nodes that were searched. A strip has infinite edges.
    pub cells: Vec<Aabb>,
    /// The boxes that it was compared with, repeats included.
    pub checked: Vec<u32>,
    /// The boxes that were reported.
    pub hits: Vec<u32>,
}

impl Trace {
    fn new(recorder: Option<Recorder>, hits: Vec<u32>) -> Self {
        let Recorder { cells, checked, .. } = recorder.unwrap_or_default();
        Self {
            cells,
            checked,
            hits,
        }
    }
}

impl BroadPhase {
    /// What finding the pairs does for one box. Over all boxes, `checked` and `hits` add up to
    /// twice the counters.
    pub fn inspect(&mut self, index: u32) -> Result<Trace> {
        if index as usize >= self.len() {
            let len = self.len();
            return Err(Error::invalid(format!(
                "there is no box {index}; the indices are below {len}"
            )));
        }
        self.build()?;
        let local_on = |shelf: ShelfView| {
            let name = |local| shelf.member(local).map(|member| shelf.set.name(member));
            (0..shelf.len as u32).find(|&local| name(local) == Some(index))
        };
        let (shelves, tally) = (self.contents.shelves(), Default::default());
        let (mut findings, mut recorder) = (Findings::default(), Recorder::default());
        for job in Job::all(&shelves) {
            let watched = job.sides.map(local_on);
            if watched == [None; 2] {
                continue;
            }
            recorder.watch(watched);
            findings.recorder = Some(recorder);
            let referee = Referee {
                sides: job.sides,
                tally: &tally,
                max_pairs: self.options.max_pairs,
            };
            job.run(
                0..job.units(),
                &mut Sink::new(&mut findings, Some(&referee)),
            )?;
            recorder = findings.recorder.take().unwrap_or_default();
            recorder.name_checks(&job.sides);
        }
        let own = findings.pairs().iter().filter(|pair| pair.contains(&index));
        let hits = own.map(|[a, b]| a ^ b ^ index).collect();
        Ok(Trace::new(Some(recorder), hits))
    }

    /// What answering a query does.
    pub fn trace(&mut self, query: Query) -> Result<Trace> {
        let mut recorder = Recorder::default();
        recorder.watch([Some(0), None]);
        self.search.findings.recorder = Some(recorder);
        let hits = self.answer(query).map(<[u32]>::to_vec);
        let recorder = self.search.findings.recorder.take();
        Ok(Trace::new(recorder, hits?))
    }
}
