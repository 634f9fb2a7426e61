//! The latest answer to a question about the position, worked out off the frame.

use crate::game::platform::system::threads::Task;

/// An answer from more generations ago than this would mislead.
const STALE: u32 = 30;

pub struct Latest<Question, Answer> {
    /// Each of these begins with the generation that it is for.
    answered: Option<(u32, Question, Answer)>,
    pending: Option<(u32, Question, Task<Answer>)>,
}

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self { answered: None, pending: None }
    }
}

impl<Question: Copy + PartialEq, Answer: Send + 'static> Latest<Question, Answer> {
    /// Call this in every frame. Work on another question is dropped. Work on an earlier generation is finished
    /// first, since a running match would otherwise never get an answer.
    pub fn ask<Work>(&mut self, generation: u32, question: Option<Question>, work: impl FnOnce(Question) -> Work)
    where
        Work: Future<Output = Answer> + Send + 'static,
    {
        let Some(question) = question else { return *self = Self::default() };
        if let Some((at, asked, mut task)) = self.pending.take() {
            match task.check() {
                Some(answer) => self.answered = Some((at, asked, answer)),
                None => self.pending = (asked == question).then_some((at, asked, task)),
            }
        }
        self.answered.take_if(|&mut (at, ..)| at.abs_diff(generation) > STALE);
        let is_answered = self.answered.as_ref().is_some_and(|&(at, asked, _)| (at, asked) == (generation, question));
        if !is_answered && self.pending.is_none() {
            self.pending = Some((generation, question, Task::spawn(work(question))));
        }
    }

    /// Returns the latest answer. For a frame or two after the question changes, it is to the one before.
    pub fn get(&self) -> Option<(Question, &Answer)> {
        self.answered.as_ref().map(|(_, question, answer)| (*question, answer))
    }

    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }
}
