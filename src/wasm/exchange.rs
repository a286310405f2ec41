//! Arrays across the boundary, with one copy each way. `js/runtime/exchange.js` is the other half.
//!
//! JS writes a call's array into the input buffer, and reads the result from wherever it lies. A
//! binding that returns a `Result` makes JS allocate, so those of a game loop return a [`Reply`].

use crate::{Error, Result, memory};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

/// A count of 32-bit words, which always fits; or -1, and then `take_error` says why.
pub(crate) type Reply = i32;

thread_local! {
    static INPUT: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static INPUT_LEN: Cell<usize> = const { Cell::new(0) };
    /// Holds the results that no object keeps.
    static OUTPUT: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static RESULT_START: Cell<usize> = const { Cell::new(0) };
    static ERROR: Cell<Option<Error>> = const { Cell::new(None) };
}

/// Where a slice starts, counted in words from the start of memory.
fn start_of<T>(items: &[T]) -> usize {
    items.as_ptr() as usize / size_of::<u32>()
}

pub(crate) fn reply(result: Result<usize>) -> Reply {
    result.map_or_else(
        |error| {
            ERROR.set(Some(error));
            -1
        },
        |words| words as Reply,
    )
}

#[wasm_bindgen(js_name = takeError)]
pub fn take_error() -> JsValue {
    ERROR.take().map_or(JsValue::UNDEFINED, JsValue::from)
}

/// Makes room for the next call's input, and replies with its start.
#[wasm_bindgen(js_name = reserveInput)]
pub fn reserve_input(words: usize) -> Reply {
    INPUT_LEN.set(words);
    reply(INPUT.with_borrow_mut(|input| memory::scratch(input, words).map(|input| start_of(input))))
}

/// The start of the result whose length the last call replied with.
#[wasm_bindgen(js_name = resultStart)]
pub fn result_start() -> Reply {
    RESULT_START.get() as Reply
}

/// Runs `call` on what JS has written.
pub(crate) fn with_input<T: Pod, R>(call: impl FnOnce(&[T]) -> R) -> R {
    INPUT.with_borrow(|input| call(cast_slice(&input[..INPUT_LEN.get()])))
}

/// Lets JS read a result in place. It must outlive the call.
pub(crate) fn lend<T: Pod>(items: Result<&[T]>) -> Reply {
    reply(items.map(|items| {
        RESULT_START.set(start_of(items));
        cast_slice::<T, u32>(items).len()
    }))
}

/// Lets JS read a result that nothing else keeps.
pub(crate) fn hand_over<T: Pod>(items: Result<Vec<T>>) -> Reply {
    OUTPUT.with_borrow_mut(|output| {
        lend(items.map(|items| {
            *output = bytemuck::allocation::cast_vec(items);
            &output[..]
        }))
    })
}

/// Lets JS read the first `count` items of an iterator.
pub(crate) fn collect<T: Pod>(count: usize, items: impl Iterator<Item = T>) -> Reply {
    OUTPUT.with_borrow_mut(|output| {
        let words = count * size_of::<T>() / size_of::<u32>();
        lend(memory::scratch(output, words).map(|words| {
            let places = cast_slice_mut::<u32, T>(words).iter_mut();
            places.zip(items).for_each(|(place, item)| *place = item);
            &*words
        }))
    })
}
