use std::sync::atomic::AtomicBool;

/// When one call to the solver gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limit<'a> {
    /// The most tricks to play out. The search may pass it by the few that are under way.
    pub nodes: u64,
    /// Another thread sets this to stop the search. It is read every thousand nodes or so.
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> Limit<'a> {
    pub const NONE: Self = Self::nodes(u64::MAX);

    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, cancel: None }
    }

    pub const fn or_cancelled(self, cancel: &'a AtomicBool) -> Self {
        Self { cancel: Some(cancel), ..self }
    }
}

/// Why there is no answer. The solver keeps what it had proved, and can be used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("the search ran out of nodes")]
    OutOfNodes,
    #[error("the search was cancelled")]
    Cancelled,
}
