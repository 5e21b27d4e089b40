//! Not written yet.

use std::sync::Arc;

use hecatia_client::{Assets, Error};

use super::Options;

pub fn run(_: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let _ = options.world;
    Err(Error::file(&options.output, "this format cannot be written yet"))
}
