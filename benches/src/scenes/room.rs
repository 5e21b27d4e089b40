use hecatia_client::demo::Demo;
use hecatia_engine::draw::Batch;

use super::Scene;
use crate::Error;

impl Scene for Demo {
    fn populate(&mut self, _: usize) -> Result<(), Error> {
        Ok(())
    }

    fn advance(&mut self) {
        Demo::advance(self).expect("only a new place can fail to load, and it stays in its room");
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        for batch in Demo::batches(self) {
            lend(batch);
        }
    }
}
