use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};
use std::time::{Duration, Instant};

/// The deepest that a depth-limited search goes.
pub const MAX_DEPTH: u32 = 128;

/// Lets another thread watch a search and stop it.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<(AtomicBool, AtomicU64, Option<Control>)>);

impl Control {
    /// Asks every search under this control to end with what it has.
    pub fn stop(&self) {
        self.0.0.store(true, Relaxed);
    }

    /// A control that stops with this one, and can also be stopped alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self(Arc::new((AtomicBool::default(), AtomicU64::default(), Some(self.clone()))))
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.0.load(Relaxed) || self.0.2.as_ref().is_some_and(Self::is_stopped)
    }

    /// About how many nodes have been searched under this control.
    pub fn nodes(&self) -> u64 {
        self.0.1.load(Relaxed)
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
        let reserve = (Duration::from_millis(35) + allowed / 25).min(allowed * 3 / 10);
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
    published: u64,
    next_look: u64,
    nodes_between_looks: u64,
}

impl Clock {
    /// Starts counting. `node_cost` is about how many moves or cells a node handles: the dearer
    /// a node, the more often the time is read.
    pub fn new(limits: &Limits, node_cost: usize) -> Self {
        let nodes_between_looks = (8192 / node_cost.max(8)).max(1) as u64;
        Self { limits: limits.clone(), nodes: 0, published: 0, next_look: 0, nodes_between_looks }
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
        self.limits.control.0.1.fetch_add(self.nodes - self.published, Relaxed);
        self.published = self.nodes;
        let most = self.limits.nodes.unwrap_or(u64::MAX);
        if self.nodes >= most || self.limits.expired() {
            return Err(Stopped);
        }
        self.next_look = most.min(self.nodes + self.nodes_between_looks);
        Ok(())
    }
}
