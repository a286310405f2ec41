//! The Rust behind the Play tab.
#![cfg(feature = "lab")]

mod painting;
mod session;
