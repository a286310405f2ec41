//! Turns each panic into a bare trap, as nightly Rust's `panic = "immediate-abort"` does.
//!
//! Every check stays. What goes is the code that words the message, and the source locations.

use std::collections::HashSet;
use walrus::ir::{Instr, InstrSeqId, Value, Visitor, dfs_in_order};
use walrus::{ConstExpr, DataKind, FunctionId, LocalFunction, Module};

pub fn strip(module: &mut Module) {
    for id in functions_that_only_trap(module) {
        let function = module.funcs.get_mut(id).kind.unwrap_local_mut();
        let mut body = function.builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    erase_locations(module);
}

/// Those that never return, less those that may throw by calling into JS.
fn functions_that_only_trap(module: &Module) -> Vec<FunctionId> {
    let functions = module.funcs.iter_local();
    let mut diverging: Vec<_> = functions.map(|(id, body)| (id, Exits::of(body))).collect();
    diverging.retain(|(_, exits)| !exits.returns);

    let imports =
        (module.funcs.iter()).filter(|f| matches!(f.kind, walrus::FunctionKind::Import(_)));
    let mut throwing: HashSet<_> = imports.map(|function| function.id()).collect();
    while let Some(at) =
        (diverging.iter()).position(|(_, exits)| !exits.calls.is_disjoint(&throwing))
    {
        throwing.insert(diverging.swap_remove(at).0);
    }
    diverging.into_iter().map(|(id, _)| id).collect()
}

/// The ways in which control leaves a function.
struct Exits {
    body: InstrSeqId,
    returns: bool,
    calls: HashSet<FunctionId>,
}

impl Exits {
    fn of(function: &LocalFunction) -> Self {
        let body = function.entry_block();
        let mut exits = Self {
            body,
            returns: !matches!(
                function.block(body).last(),
                Some((Instr::Unreachable(_), _))
            ),
            calls: HashSet::new(),
        };
        dfs_in_order(&mut exits, function, body);
        exits
    }
}

impl Visitor<'_> for Exits {
    fn visit_instr(&mut self, instr: &Instr, _: &walrus::InstrLocId) {
        match instr {
            Instr::Return(_) | Instr::ReturnCall(_) | Instr::ReturnCallIndirect(_) => {
                self.returns = true
            }
            Instr::Br(branch) => self.returns |= branch.block == self.body,
            Instr::BrIf(branch) => self.returns |= branch.block == self.body,
            Instr::BrTable(table) => {
                self.returns |= table.default == self.body || table.blocks.contains(&self.body);
            }
            Instr::Call(call) => _ = self.calls.insert(call.func),
            _ => {}
        }
    }
}

/// Zeroes each `std::panic::Location` and its path. It is four words: the address and the length of
/// a path that ends in ".rs" and a NUL, a line and a column.
fn erase_locations(module: &mut Module) {
    let segments: Vec<_> = module.data.iter().map(|segment| segment.id()).collect();
    for id in segments {
        let segment = module.data.get_mut(id);
        let DataKind::Active {
            offset: ConstExpr::Value(Value::I32(base)),
            ..
        } = segment.kind
        else {
            continue;
        };
        let bytes = segment.value.clone();
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        for at in (0..bytes.len().saturating_sub(15)).step_by(4) {
            let Some(start) = word(at).checked_sub(base as usize) else {
                continue;
            };
            let path = start..start + word(at + 4) + 1;
            if (bytes.get(path.clone()))
                .is_some_and(|path| path.ends_with(b".rs\0") && path.is_ascii())
            {
                segment.value[path].fill(0);
                segment.value[at..at + 16].fill(0);
            }
        }
    }
}
