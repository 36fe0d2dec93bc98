//! When a search must end, and the clock that holds it to that.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};
use std::time::{Duration, Instant};

/// The deepest that a depth-limited search goes.
pub const MAX_DEPTH: u32 = 128;

/// What a timed search keeps back for starting and exiting.
const FIXED_RESERVE: Duration = Duration::from_millis(35);
/// It also keeps back this much of its time, for a busy machine.
const RESERVE_PERCENT: u32 = 4;
/// However short the time, the reserve takes no more of it than this.
const LARGEST_RESERVE_PERCENT: u32 = 30;

/// The time is read once in so many moves or cells handled, which makes reading it nearly free.
const WORK_BETWEEN_LOOKS: usize = 8192;
/// Even the simplest node costs as much as handling this many moves.
const LEAST_NODE_COST: usize = 8;
/// A self-pacing clock aims to read the time at least this often.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(1);

/// Lets another thread watch a search and stop it.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    is_stopped: AtomicBool,
    nodes: AtomicU64,
    parent: Option<Control>,
}

impl Control {
    /// Asks every search under this control to end with what it has.
    pub fn stop(&self) {
        self.shared.is_stopped.store(true, Relaxed);
    }

    /// A control that stops with this one, and can also be stopped alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { shared: Arc::new(Shared { parent: Some(self.clone()), ..Shared::default() }) }
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.shared.is_stopped.load(Relaxed) || self.shared.parent.as_ref().is_some_and(Self::is_stopped)
    }

    /// About how many nodes have been searched under this control and its children.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    fn add_nodes(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
        if let Some(parent) = &self.shared.parent {
            parent.add_nodes(nodes);
        }
    }
}

/// When a search must end. The default is never.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The moment at which the search stops.
    pub deadline: Option<Instant>,
    /// How many plies to look ahead; `None` is to the end of the game.
    pub depth: Option<u32>,
    /// How many nodes to visit.
    pub nodes: Option<u64>,
    /// The switch for stopping it early.
    pub control: Control,
}

impl Limits {
    /// Looks `depth` plies ahead, however long that takes.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Visits at most `nodes` nodes, which repeats exactly on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Answers within `allowed` of `start`, keeping a reserve for a busy machine and for exiting.
    pub fn within(allowed: Duration, start: Instant) -> Self {
        let wanted = FIXED_RESERVE + allowed * RESERVE_PERCENT / 100;
        let reserve = wanted.min(allowed * LARGEST_RESERVE_PERCENT / 100);
        Self { deadline: Some(start + allowed - reserve), ..Self::default() }
    }

    /// The same limits with only `part` of the time and nodes that are left.
    #[must_use]
    pub fn share(&self, part: f64) -> Self {
        let deadline = self.time_left().map(|left| Instant::now() + left.mul_f64(part));
        Self { deadline, nodes: self.nodes.map(|nodes| (nodes as f64 * part) as u64 + 1), ..self.clone() }
    }

    /// What is left of the limits after `spent` nodes.
    #[must_use]
    pub fn less(&self, spent: u64) -> Self {
        Self { nodes: self.nodes.map(|nodes| nodes.saturating_sub(spent)), ..self.clone() }
    }

    /// The same limits with no more than `most` nodes.
    #[must_use]
    pub fn capped(&self, most: u64) -> Self {
        Self { nodes: Some(self.nodes.unwrap_or(most).min(most)), ..self.clone() }
    }

    /// Whether no node is left, or the limits have [expired](Limits::expired).
    pub fn is_spent(&self) -> bool {
        self.nodes == Some(0) || self.expired()
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether the time is up or the search has been told to stop.
    pub fn expired(&self) -> bool {
        self.control.is_stopped() || self.time_left() == Some(Duration::ZERO)
    }
}

/// A search reached its limits before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Counts a search's nodes and holds it to its [`Limits`].
#[derive(Debug)]
pub struct Clock {
    limits: Limits,
    nodes: u64,
    /// The nodes that the control has been told of.
    published: u64,
    /// The count at which the limits are next checked.
    next_look: u64,
    nodes_between_looks: u64,
    most_nodes_between_looks: u64,
    /// When the limits were last checked, if the clock is self-pacing.
    last_look: Option<Instant>,
}

impl Clock {
    /// Starts counting. `node_cost` is about how many moves or cells a node handles: the dearer
    /// a node, the more often the time is read.
    pub fn new(limits: &Limits, node_cost: usize) -> Self {
        let nodes_between_looks = (WORK_BETWEEN_LOOKS / node_cost.max(LEAST_NODE_COST)).max(1) as u64;
        Self {
            limits: limits.clone(),
            nodes: 0,
            published: 0,
            next_look: 0,
            nodes_between_looks,
            most_nodes_between_looks: nodes_between_looks,
            last_look: None,
        }
    }

    /// A clock for rules whose nodes may cost far more than `node_cost` says, as interpreted ones
    /// do. It times the nodes, and looks more often if they are slow. Only a deadline needs that.
    pub(crate) fn self_pacing(limits: &Limits, node_cost: usize) -> Self {
        let clock = Self::new(limits, node_cost);
        if limits.deadline.is_none() {
            return clock;
        }
        Self { nodes_between_looks: 1, last_look: Some(Instant::now()), ..clock }
    }

    /// The nodes counted so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a node, or says that the search must end.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_look {
            self.look()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        self.limits.control.add_nodes(self.nodes - self.published);
        self.published = self.nodes;
        let most = self.limits.nodes.unwrap_or(u64::MAX);
        if self.nodes >= most || self.limits.expired() {
            return Err(Stopped);
        }
        self.adjust_pace();
        self.next_look = most.min(self.nodes + self.nodes_between_looks);
        Ok(())
    }

    fn adjust_pace(&mut self) {
        let Some(last_look) = self.last_look else { return };
        let now = Instant::now();
        self.nodes_between_looks = if now - last_look < TIME_BETWEEN_LOOKS {
            (self.nodes_between_looks * 2).min(self.most_nodes_between_looks)
        } else {
            self.nodes_between_looks.div_ceil(2)
        };
        self.last_look = Some(now);
    }
}
