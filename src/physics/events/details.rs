//! Works out a contact's point, normal and impulse from its records.

use crate::{
    Result, Vec2, memory, parallel,
    physics::{
        Reader, Writer,
        bodies::Bodies,
        solver::{Other, Record},
    },
};

/// The solid bodies as the last tick left them, by slot. Later edits do not change its contacts.
#[derive(Default)]
pub(in crate::physics) struct LastBodies {
    centers: Vec<Vec2>,
    /// The radius and the inverse mass.
    sizes: Vec<[f32; 2]>,
    revision: Option<[u64; 2]>,
}

impl LastBodies {
    /// Makes sure that `store` cannot fail.
    pub fn reserve(&mut self, bodies: &Bodies) -> Result<()> {
        memory::reserve(&mut self.centers, bodies.len())?;
        memory::reserve(&mut self.sizes, bodies.len())
    }

    pub fn store(&mut self, bodies: &Bodies, threads: u32) {
        self.centers.resize(bodies.solids(), Vec2::ZERO);
        parallel::copy(
            threads,
            &mut self.centers,
            &bodies.positions[..bodies.solids()],
        );
        let revision = Some([bodies.layout, bodies.sizes]);
        if std::mem::replace(&mut self.revision, revision) != revision {
            let sizes = bodies.radii.iter().zip(&bodies.materials);
            self.sizes.clear();
            (self.sizes).extend(sizes.map(|(&radius, material)| [radius, material.inverse_mass]));
            self.sizes.truncate(bodies.solids());
        }
    }

    pub fn save(&self, out: &mut Writer) {
        out.list(&self.centers);
        out.list(&self.sizes);
    }

    pub fn load(&mut self, input: &mut Reader) -> Result<()> {
        input.list(&mut self.centers)?;
        input.list(&mut self.sizes)
    }

    /// The point, normal and impulse of one contact.
    pub(super) fn details(
        &self,
        other: Other,
        records: &mut dyn Iterator<Item = &Record>,
    ) -> (Vec2, Vec2, f32) {
        let rank = |record: &Record| (record.is(Record::IMPACT), record.impulse);
        let mut main = records.next().copied().unwrap_or_default();
        let mut total = main.normal * main.impulse;
        for record in records {
            total += record.normal * record.impulse;
            if rank(record) > rank(&main) {
                main = *record;
            }
        }
        let [
            (center, [radius, inverse_mass]),
            (other_center, [_, other_inverse_mass]),
        ] = main.pair.map(|slot| {
            let slot = slot as usize;
            let center = self.centers.get(slot).copied().unwrap_or_default();
            (center, self.sizes.get(slot).copied().unwrap_or_default())
        });
        if main.normal == Vec2::ZERO {
            main.normal = (center - other_center).normalize_or(Vec2::Y);
        }
        if !main.is(Record::PLACED) {
            main.point = center - main.normal * radius;
        }
        let Some(normal) = total.try_normalize() else {
            return (main.point, main.normal, 0.0);
        };
        let inverse_mass = match other {
            Other::Body => inverse_mass + other_inverse_mass,
            Other::Collider => inverse_mass,
        };
        (main.point, normal, total.length() / inverse_mass)
    }
}
