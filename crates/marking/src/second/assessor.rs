//! Judges each of a program's answers to the second exam.
//!
//! A fault or a lost game earns the least that its task can, and the skills and their points are
//! settled before any answer is read. So neither can raise a mark.

use std::collections::HashMap;

use catalog::{AnyGame, Position, Skill};
use contest::Fault;
use input::to_hundredths;
use search::Outcome;

use super::{
    advice::{advice, advice_on_conduct},
    credit::Credit,
    evidence::{Observation, Reach},
    item::Item,
    level_games::LevelGame,
};
use crate::{
    answer::{Answer, Reply},
    command::Command,
    deal::Deal,
    exam::Exam,
    examiner::Examiner,
    marker::solved_from_the_end,
    mistake::Mistake,
    report::{Counts, Mark, PASSING_SHARE, PlayedDeal, PlayedGame, Report},
    rubric::Rubric,
    sheet::skill_at_fault,
    skills,
    task::Task,
};

/// No evaluation is always right, so less passes here.
const PASSING_EVALUATION_SHARE: f64 = 0.6;
/// A forfeited game earns a little for each answer before the fault, up to so many, and so much in all.
const COUNTED_ANSWERS: u64 = 10;
const MOST_FOR_A_FORFEIT: f64 = 0.5;
/// A mark from fewer moves than this comes with a caution.
const ENOUGH_MOVES: usize = 30;

/// How a program has done at one skill so far.
#[derive(Default)]
struct Account {
    main: Credit,
    /// They count as much as all the rest, so that a few are not lost among many endings.
    open_boards: Credit,
    asked: usize,
    right: usize,
}

impl Account {
    fn count(&mut self, is_right: bool) {
        self.asked += 1;
        self.right += usize::from(is_right);
    }
}

/// Which part of an [`Account`] a task goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Main,
    OpenBoards,
}

pub(crate) struct Assessor<'a> {
    exam: &'a Exam,
    /// By the skills' keys.
    accounts: HashMap<String, Account>,
    observations: Vec<Observation>,
    counts: Counts,
    has_moved: bool,
    first_fault: Option<String>,
    mistakes: Vec<Mistake>,
    lapses: Vec<Mistake>,
    deals: Vec<PlayedDeal>,
    games: Vec<PlayedGame>,
}

impl<'a> Assessor<'a> {
    pub(crate) fn new(exam: &'a Exam) -> Self {
        Self {
            exam,
            accounts: HashMap::new(),
            observations: Vec::new(),
            counts: Counts::default(),
            has_moved: false,
            first_fault: None,
            mistakes: Vec::new(),
            lapses: Vec::new(),
            deals: Vec::new(),
            games: Vec::new(),
        }
    }

    pub(crate) fn assess(&mut self, task: &Task, answer: &Answer) -> input::Result<()> {
        match task {
            Task::Item(item) => self.assess_item(item, answer),
            Task::OpenBoard(position) => self.assess_open_board(position, answer),
            Task::LevelGame(game) => self.assess_game(game, answer),
            Task::Deal(deal) => {
                self.assess_deal(deal, answer);
                Ok(())
            }
            Task::Question(_) | Task::Game(_) => unreachable!("only the first exam has these"),
        }
    }

    fn account(&mut self, skill: Skill) -> &mut Account {
        self.accounts.entry(skill.key).or_default()
    }

    /// Notes a task in which so many legal, timely `answers` came before any fault.
    fn note_conduct(&mut self, answers: u64, fault: Option<&Fault>, part: Part) {
        self.has_moved |= answers > 0;
        if let Some(fault) = fault {
            self.first_fault.get_or_insert_with(|| format!("{}: {fault}", fault.reason));
        }
        for skill in [skills::legal(), skills::time()] {
            let is_at_fault = fault.is_some_and(|fault| skill_at_fault(fault).key == skill.key);
            let earned = if is_at_fault {
                MOST_FOR_A_FORFEIT * answers.min(COUNTED_ANSWERS) as f64 / COUNTED_ANSWERS as f64
            } else if answers > 0 || fault.is_none() {
                1.0
            } else {
                continue;
            };
            let account = self.account(skill);
            account.count(!is_at_fault);
            match part {
                Part::Main => account.main.add(earned),
                Part::OpenBoards => account.open_boards.add(earned),
            }
        }
    }

    /// Notes a reply to a solved position, apart from its points, and says whether it was right.
    fn judge(&mut self, reply: &Reply, item: &Item, command: Command) -> bool {
        let mistake = self.exam.mistake_in(reply, &item.question, item.skill(), command);
        let is_right = mistake.is_none();
        self.mistakes.extend(mistake);
        self.counts.add(reply.played.as_ref().err(), is_right);
        self.account(item.skill()).count(is_right);
        if reply.played.is_ok() {
            self.observations.push(Observation::new(item, is_right));
        }
        is_right
    }

    fn assess_item(&mut self, item: &Item, answer: &Answer) -> input::Result<()> {
        let position = &item.question.position;
        let reply = answer.reply_to(position)?;
        self.note_conduct(u64::from(reply.played.is_ok()), answer.fault.as_ref(), Part::Main);
        let is_right = self.judge(&reply, item, Command::for_position(self.exam, position));
        self.account(item.skill()).main.add_answer(item, is_right);
        Ok(())
    }

    fn assess_open_board(&mut self, position: &Position, answer: &Answer) -> input::Result<()> {
        let reply = answer.reply_to(position)?;
        self.note_conduct(u64::from(reply.played.is_ok()), answer.fault.as_ref(), Part::OpenBoards);
        self.lapses.extend(Mistake::lapse(reply, Command::for_position(self.exam, position)));
        Ok(())
    }

    fn assess_game(&mut self, game: &LevelGame, answer: &Answer) -> input::Result<()> {
        let replies = answer.replies_in(&game.game)?;
        let answers = replies.iter().filter(|reply| reply.played.is_ok()).count();
        self.note_conduct(answers as u64, answer.fault.as_ref(), Part::Main);
        let result = game.result_of(answer)?;
        let share = game.share_for(result);
        let evaluation = self.account(skills::evaluation());
        evaluation.count(share == 1.0);
        evaluation.main.add_against(share, game.chance);

        let command = game.marks_moves.then(|| Command::for_game(self.exam, game.game.seed));
        if let Some(command) = &command {
            self.assess_moves(game, replies, result, command);
        } else if let Some(last) = replies.into_iter().next_back() {
            let command = Command::for_position(self.exam, &last.position);
            self.lapses.extend(Mistake::lapse(last, command));
        }
        self.games.push(PlayedGame {
            number: self.games.len() + 1,
            level: game.game.level,
            side: game.game.start.side_name(game.side()).to_owned(),
            result,
            is_forfeited: answer.fault.is_some(),
            command,
        });
        Ok(())
    }

    /// Each game counts once at a skill, however many moves it has, and a lost one as a zero at all.
    fn assess_moves(&mut self, game: &LevelGame, replies: Vec<Reply>, result: Outcome, command: &Command) {
        let mut examiner = Examiner::small();
        let mut credits: HashMap<String, Credit> = HashMap::new();
        for (reply, question) in solved_from_the_end(replies) {
            let Some(question) = question else {
                self.lapses.extend(Mistake::lapse(reply, command.clone()));
                continue;
            };
            let item = Item::new(question, &reply.position.tactics(), &mut examiner);
            let is_right = self.judge(&reply, &item, command.clone());
            credits.entry(item.skill().key).or_default().add_answer(&item, is_right);
        }
        for skill in game.game.skills() {
            let share = match credits.remove(&skill.key) {
                _ if result == Outcome::Loss => 0.0,
                Some(credit) => credit.share(),
                // The result shows these two even where no position could be solved.
                None if skill.key == skills::defence().key => 1.0,
                None if skill.key == skills::finish().key && result == Outcome::Win => 1.0,
                None => continue,
            };
            self.account(skill).main.add(share);
        }
    }

    fn assess_deal(&mut self, deal: &Deal, answer: &Answer) {
        let tally = answer.tally.unwrap_or_default();
        let fault = answer.fault.as_ref();
        let is_right = fault.is_none() && deal.is_met_by(tally);
        let share = if is_right { 1.0 } else { deal.share_for(tally.rows) };
        self.note_conduct(tally.pieces, fault, Part::Main);
        self.counts.add(fault, is_right);
        let rows = self.account(skills::rows());
        rows.count(share == 1.0);
        rows.main.add(share);
        self.deals.push(PlayedDeal::new(self.exam, self.deals.len() + 1, deal, answer));
    }

    fn advice_on(&self, skill: &Skill, account: &Account) -> String {
        let is_conduct = [skills::legal().key, skills::time().key].contains(&skill.key);
        let is_shown_by_games = skill.key == skills::evaluation().key && !self.games.is_empty();
        match self.exam.game() {
            _ if is_conduct => advice_on_conduct(skill, account.right < account.asked),
            AnyGame::Board(_) if is_shown_by_games => skills::ADVICE_ON_LOST_GAMES.to_owned(),
            AnyGame::Board(start) => advice(skill, start.facts(), &self.observations),
            AnyGame::Tetris(_) => skill.advice.clone(),
        }
    }

    fn mark(&mut self, skill: Skill, out_of: f64) -> Mark {
        let account = self.accounts.remove(&skill.key).unwrap_or_default();
        // Open boards are the test of the clock, so crashing on them does not spare a program that test.
        let is_open_due = skill.key == skills::time().key && self.exam.has_open_boards();
        let mut parts = Vec::new();
        if !account.main.is_empty() {
            parts.push(&account.main);
        }
        if is_open_due || !account.open_boards.is_empty() {
            parts.push(&account.open_boards);
        }
        let count = parts.len().max(1) as f64;
        let share = parts.iter().fold(0.0, |sum, part| sum + part.share()) / count;
        let error = combined(parts.iter().map(|part| part.error())) / count;

        let is_evaluation = skill.key == skills::evaluation().key;
        let is_passed = share >= if is_evaluation { PASSING_EVALUATION_SHARE } else { PASSING_SHARE };
        Mark {
            asked: account.asked,
            right: account.right,
            share,
            points: to_hundredths(out_of * share),
            out_of: to_hundredths(out_of),
            error: Some(to_hundredths(out_of * error)),
            advice: (!is_passed).then(|| self.advice_on(&skill, &account)),
            skill,
        }
    }

    fn caution(&self) -> Option<String> {
        let judged = self.observations.len();
        let is_too_few = self.has_moved && self.exam.marks_moves_of_games() && judged < ENOUGH_MOVES;
        is_too_few.then(|| {
            format!(
                "Only {judged} of its moves could be judged, and a sure mark needs {ENOUGH_MOVES}: \
                 give more --games, or put {{position}} in its command."
            )
        })
    }

    /// The report of a program that could not be asked.
    pub(crate) fn zero(mut self, reason: String, rubric: &Rubric) -> Report {
        self.first_fault = Some(reason);
        self.into_report(rubric)
    }

    /// Shares the rubric's total between all of the exam's skills, reached or not.
    pub(crate) fn into_report(mut self, rubric: &Rubric) -> Report {
        let skills = self.exam.skills();
        let mut marks = Vec::new();
        let mut score = 0.0;
        for skill in &skills {
            let out_of = rubric.points_for(skill, &skills);
            let mark = self.mark(skill.clone(), out_of);
            score += out_of * mark.share;
            marks.push(mark);
        }
        let errors = marks.iter().filter_map(|mark| mark.error);
        // One game bears on every skill, so that their errors rise and fall together.
        let error = if self.exam.marks_moves_of_games() { errors.sum() } else { combined(errors) };
        let is_sample = self.has_moved && self.exam.scope().only.is_none();
        Report {
            counts: self.counts,
            score: to_hundredths(score),
            error: is_sample.then(|| to_hundredths(error)),
            reach: Reach::of(&self.observations),
            caution: self.caution(),
            reason: if self.has_moved { None } else { self.first_fault },
            marks,
            mistakes: self.mistakes,
            lapses: self.lapses,
            deals: self.deals,
            games: self.games,
            ..Report::blank(self.exam, rubric)
        }
    }
}

/// The standard error of a sum of independent parts.
fn combined(errors: impl Iterator<Item = f64>) -> f64 {
    errors.fold(0.0, f64::hypot)
}
