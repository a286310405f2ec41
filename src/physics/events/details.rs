//! Works out a contact's point, normal and impulse from its records.

use crate::{
    Pair, Result, Vec2, memory, parallel,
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
    radii: Vec<f32>,
    inverse_masses: Vec<f32>,
    revision: Option<[u64; 2]>,
}

impl LastBodies {
    /// Makes sure that `store` cannot fail.
    pub fn reserve(&mut self, bodies: &Bodies) -> Result<()> {
        memory::reserve(&mut self.centers, bodies.len())?;
        memory::reserve(&mut self.radii, bodies.len())?;
        memory::reserve(&mut self.inverse_masses, bodies.len())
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
            bodies.radii[..bodies.solids()].clone_into(&mut self.radii);
            let materials = bodies.materials[..bodies.solids()].iter();
            self.inverse_masses.clear();
            (self.inverse_masses).extend(materials.map(|it| it.inverse_mass));
        }
    }

    pub fn save(&self, out: &mut Writer, bodies: &Bodies) {
        out.list_like(&self.centers, &bodies.positions);
        out.list_like(&self.radii, &bodies.radii);
        out.list(&self.inverse_masses);
    }

    pub fn load(&mut self, input: &mut Reader, bodies: &Bodies) -> Result<()> {
        input.list_like(&mut self.centers, &bodies.positions)?;
        input.list_like(&mut self.radii, &bodies.radii)?;
        input.list(&mut self.inverse_masses)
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
        let [center, other_center] = items_at(&self.centers, main.pair);
        let [radius, _] = items_at(&self.radii, main.pair);
        let [inverse_mass, other_inverse_mass] = items_at(&self.inverse_masses, main.pair);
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

/// The second of a pair may be a collider's handle, which has no item.
fn items_at<T: Copy + Default>(items: &[T], pair: Pair) -> [T; 2] {
    pair.map(|slot| items.get(slot as usize).copied().unwrap_or_default())
}
