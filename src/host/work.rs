//! What long work reports after each of its short steps.

pub(crate) enum WorkStep<T> {
    /// Nothing to show yet.
    Busy,
    /// A result, with more work to come.
    Found(T),
    /// The last result.
    Finished(T),
}
