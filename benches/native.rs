//! `cargo bench`: runs the package in `native/`, which keeps the peers out of the library's builds.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let status = Command::new(env!("CARGO"))
        .args(["run", "--release"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/native"))
        .status()
        .expect("cargo should start");
    ExitCode::from(u8::from(!status.success()))
}
