//! Practising one phase of a boss by itself.

use super::RoomSim;

impl RoomSim {
    /// Has the boss begin at `phase`, in that phase's arena, and give up when it is over.
    pub fn practise_phase(&mut self, phase: usize) {
        let Some(boss) = self.foes.iter_mut().find(|foe| self.content.foe(foe.kind).is_boss()) else {
            return;
        };
        let phases = self.content.foe(boss.kind).phases.len() + 1;
        let phase = phase.min(phases - 1);
        let lost_by = |phase: usize| (boss.character.max_hp() as usize * phase).div_ceil(phases) as i32;
        let [first, last] = [phase, phase + 1].map(lost_by);
        boss.phase = phase;
        boss.character.wounds = first;
        self.gives_up_at = Some(last);
        self.change_arena(phase);
        self.arena.last = None;
        self.events.clear();
    }

    pub(super) fn end_practised_phase(&mut self) {
        if self
            .mini_boss()
            .zip(self.gives_up_at)
            .is_some_and(|(boss, wounds)| boss.character.wounds >= wounds)
        {
            self.foes.clear();
        }
    }
}
