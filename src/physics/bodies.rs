//! Where bodies live: one flat column for each property, indexed by a private slot.
//!
//! ```text
//! slots:  [ pinned … | moving, kept in spatial order … | sensors … ]
//! ```
//!
//! A slot is also the body's index in the broad phase, which numbers its static boxes first.
//! The solver sees only the solid bodies. Their order and revisions are what they would be with no
//! sensors, so that a sensor changes no bit of their motion.

use super::{
    Body, BodyHandle, BodyOptions,
    limits::{MAX_BODIES, check_count},
    vacancies::Vacancies,
};
use crate::{Error, Group, Result, Vec2, handles::HandleTable, memory};
use std::f32::consts::PI;

/// The `last_slot` of a body whose contacts of the last tick mean nothing now.
pub(super) const NO_SLOT: u32 = u32::MAX;

/// Four numbers, so that the solver loads them at once.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Material {
    /// 0 for a pinned body.
    pub inverse_mass: f32,
    pub friction: f32,
    pub restitution: f32,
    /// The mass that was asked for, or 0 to follow the area.
    given_mass: f32,
}

impl Material {
    #[inline]
    pub fn of(options: &BodyOptions, radius: f32) -> Self {
        let mass = options.mass.unwrap_or(PI * radius * radius);
        Self {
            inverse_mass: if options.pinned { 0.0 } else { 1.0 / mass },
            friction: options.friction,
            restitution: options.restitution,
            given_mass: options.mass.unwrap_or(0.0),
        }
    }
}

/// Runs `$body` once for each column of `$bodies`.
macro_rules! each_column {
    ($bodies:expr, $column:ident => $body:expr) => {
        each_column!(@ $bodies, $column, $body,
            handles positions previous velocities radii materials groups last_slots joints first_joints)
    };
    (@ $bodies:expr, $column:ident, $body:expr, $($name:ident)+) => {{
        $({ let $column = &mut $bodies.$name; $body; })+
    }};
}
pub(super) use each_column;

pub(super) struct Bodies {
    pub handles: Vec<BodyHandle>,
    pub positions: Vec<Vec2>,
    /// The positions a tick ago.
    pub previous: Vec<Vec2>,
    pub velocities: Vec<Vec2>,
    pub radii: Vec<f32>,
    pub materials: Vec<Material>,
    pub groups: Vec<Group>,
    /// The slot that each body had during the last tick, under which its contacts are remembered.
    pub last_slots: Vec<u32>,
    /// How many constraints hold each body.
    pub joints: Vec<u32>,
    /// If any do, the handle of the one that begins the list of them.
    pub first_joints: Vec<u32>,

    /// How many of the first slots are pinned.
    pub pinned: usize,
    /// How many of the last slots are sensors, pinned or not.
    pub sensors: usize,
    /// Whether any solid body ever had a group other than the default.
    pub grouped: bool,
    /// Changes whenever a solid slot comes to mean another body.
    pub layout: u64,
    /// Changes whenever a solid body is teleported, or gets another material or group.
    pub changes: u64,
    /// Changes whenever a body that has a last slot gets another material or group.
    pub edits: u64,
    /// Changes whenever a solid body gets another radius or mass.
    pub sizes: u64,
    /// Changes whenever a solid, pinned body does.
    pub pinned_revision: u64,
    pub vacancies: Vacancies,
    pub table: HandleTable,
    /// Handles in the order added. Removed ones stay until they are the majority.
    pub added: Vec<BodyHandle>,
}

impl Bodies {
    pub fn new() -> Self {
        Self {
            handles: Vec::new(),
            positions: Vec::new(),
            previous: Vec::new(),
            velocities: Vec::new(),
            radii: Vec::new(),
            materials: Vec::new(),
            groups: Vec::new(),
            last_slots: Vec::new(),
            joints: Vec::new(),
            first_joints: Vec::new(),
            pinned: 0,
            sensors: 0,
            grouped: false,
            layout: 0,
            changes: 0,
            edits: 0,
            sizes: 0,
            pinned_revision: 0,
            vacancies: Vacancies::default(),
            table: HandleTable::new("body"),
            added: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// How many of the first slots are not sensors.
    pub fn solids(&self) -> usize {
        self.len() - self.sensors
    }

    pub fn is_pinned(&self, slot: usize) -> bool {
        self.materials[slot].inverse_mass == 0.0
    }

    /// Its `edits`, and a number that any change of a solid slot's body raises.
    pub fn revision(&self) -> [u64; 2] {
        [self.edits, self.layout + self.changes]
    }

    #[inline]
    pub fn slot(&self, handle: BodyHandle) -> Result<usize> {
        Ok(self.table.place(handle.0)? as usize)
    }

    /// The slot of a body that may take a constraint.
    pub fn solid_slot(&self, handle: BodyHandle) -> Result<usize> {
        match self.slot(handle)? {
            slot if slot < self.solids() => Ok(slot),
            _ => Err(Error::invalid(format!(
                "the body {} is a sensor, which takes no constraints; set its position or velocity instead",
                handle.0
            ))),
        }
    }

    /// The slots of the living bodies, in the order added.
    pub fn in_order(&self) -> impl ExactSizeIterator<Item = usize> {
        let mut living = self.added.iter().filter_map(|body| self.table.get(body.0));
        (0..self.len()).map(move |_| living.next().unwrap_or_default() as usize)
    }

    /// Makes sure that the next `additional` pushes succeed.
    pub fn reserve(&mut self, additional: usize) -> Result<()> {
        let total = self.len().saturating_add(additional);
        check_count("bodies", total, MAX_BODIES)?;
        each_column!(self, column => memory::reserve(column, total)?);
        let added = self.added.len() + additional;
        memory::reserve(&mut self.added, added)?;
        self.vacancies.reserve(total)?;
        self.table.reserve(additional)
    }

    /// Adds a valid body, for which there is room.
    pub fn push(&mut self, body: &Body) -> Result<BodyHandle> {
        let slot = self.len();
        let handle = BodyHandle(self.table.insert(slot as u32)?);
        each_column!(self, column => column.push(Default::default()));
        self.handles[slot] = handle;
        self.added.push(handle);
        // The last slot is a sensor's until `write` says otherwise.
        self.sensors += 1;
        self.teleport(slot, body.position);
        self.write(slot, body);
        Ok(handle)
    }

    pub fn read(&self, slot: usize) -> Body {
        let material = self.materials[slot];
        Body {
            position: self.positions[slot],
            radius: self.radii[slot],
            options: BodyOptions {
                velocity: self.velocities[slot],
                mass: (material.given_mass > 0.0).then_some(material.given_mass),
                friction: material.friction,
                restitution: material.restitution,
                pinned: self.is_pinned(slot),
                sensor: slot >= self.solids(),
                group: self.groups[slot],
            },
        }
    }

    /// Overwrites a body with a valid one. A change of `pinned` or `sensor` moves it to another slot.
    pub fn write(&mut self, slot: usize, body: &Body) {
        let options = &body.options;
        let slot = match (slot >= self.solids(), options.sensor) {
            (false, true) => self.make_sensor(slot),
            (true, false) => self.make_solid(slot, body.position),
            _ => slot,
        };
        let velocity = match options.pinned {
            true => Vec2::ZERO,
            false => options.velocity,
        };
        if self.positions[slot] != body.position {
            self.teleport(slot, body.position);
        }
        self.velocities[slot] = velocity;
        let material = Material::of(options, body.radius);
        let is_resized = (self.radii[slot], self.materials[slot].inverse_mass)
            != (body.radius, material.inverse_mass);
        let is_edited = (self.materials[slot], self.groups[slot]) != (material, options.group);
        self.radii[slot] = body.radius;
        (self.materials[slot], self.groups[slot]) = (material, options.group);
        if options.sensor {
            return;
        }
        self.sizes += u64::from(is_resized);
        self.changes += u64::from(is_edited);
        self.edits += u64::from(is_edited && self.last_slots[slot] != NO_SLOT);
        self.grouped |= options.group != Group::default();
        match (slot < self.pinned, options.pinned) {
            (false, false) => return,
            (true, true) => {}
            (true, false) => drop(self.free(slot)),
            (false, true) => {
                self.previous[slot] = body.position;
                self.swap(slot, self.pinned);
                self.pinned += 1;
            }
        }
        self.pinned_revision += 1;
    }

    pub fn teleport(&mut self, slot: usize, position: Vec2) {
        self.positions[slot] = position;
        self.previous[slot] = position;
        self.last_slots[slot] = NO_SLOT;
        self.changes += u64::from(slot < self.solids());
        self.pinned_revision += u64::from(slot < self.pinned);
    }

    pub fn remove(&mut self, handle: BodyHandle) -> Result<()> {
        let mut slot = self.slot(handle)?;
        if slot < self.solids() {
            slot = self.make_sensor(slot);
        }
        let last = self.len() - 1;
        self.swap(slot, last);
        each_column!(self, column => column.truncate(last));
        self.sensors -= 1;
        self.table.remove(handle.0)?;
        if self.added.len() > 2 * last {
            self.added.retain(|body| self.table.get(body.0).is_some());
        }
        Ok(())
    }

    /// Makes a solid body the first of the sensors, and returns its new slot.
    fn make_sensor(&mut self, mut slot: usize) -> usize {
        if slot < self.pinned {
            slot = self.free(slot);
            self.pinned_revision += 1;
        }
        self.last_slots[slot] = NO_SLOT;
        (self.vacancies).push(slot, self.positions[slot], self.solids());
        self.swap(slot, self.solids() - 1);
        self.sensors += 1;
        self.solids()
    }

    /// Makes a sensor a moving body that will be at `position`, and returns its new slot.
    fn make_solid(&mut self, mut slot: usize, position: Vec2) -> usize {
        let last = self.solids();
        self.sensors -= 1;
        let [latest, nearest] = self.vacancies.take(position).unwrap_or([NO_SLOT; 2]);
        for next in [last, latest as usize, nearest as usize] {
            if (self.pinned..=last).contains(&next) {
                self.swap(slot, next);
                slot = next;
            }
        }
        slot
    }

    /// Makes a pinned body the first of the moving ones, and returns its new slot.
    fn free(&mut self, slot: usize) -> usize {
        self.pinned -= 1;
        self.swap(slot, self.pinned);
        self.pinned
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.layout += u64::from(a.min(b) < self.solids());
        if a == b {
            return;
        }
        each_column!(self, column => column.swap(a, b));
        self.table.set_place(self.handles[a].0, a as u32);
        self.table.set_place(self.handles[b].0, b as u32);
    }
}
