//! Which of an arena's machines have been broken. Nothing but Life breaks one: this only notices.

use super::Machine;
use crate::life::Grid;

/// Each field has one bit for each machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MachineHealth {
    failed_last_inspection: u16,
    broken: u16,
}

impl MachineHealth {
    pub fn works(self, index: usize) -> bool {
        self.broken >> index & 1 == 0
    }

    /// Looks at each machine whose period has come round. It must fail twice in a row, since an eater mends itself.
    pub fn inspect(&mut self, machines: &[Machine], board: &Grid, generation: u32) {
        let due = machines.iter().enumerate().filter(|(_, machine)| generation.is_multiple_of(machine.spec.period));
        for (index, machine) in due {
            let failure = u16::from(!machine.is_whole(board)) << index;
            self.broken |= failure & self.failed_last_inspection;
            self.failed_last_inspection = self.failed_last_inspection & !(1 << index) | failure;
        }
    }
}
