// Package cluster runs long proofs as jobs that can be resumed and shared between machines.
//
// A [Job] keeps the top of the proof tree: positions with their proven bounds. It expands the tree
// best first, as job-level proof-number search does. Each leaf is a unit of work. A unit comes back
// proven, refuted or over its budget, and in the last case the leaf is expanded along the path that
// its search had reached. A result can only tighten bounds, so a duplicate or late one does no harm,
// and the journal of results is all that a job stores.
//
// Units reach other machines through a NATS JetStream work queue. The coordinator sends again any
// unit that the queue loses.
package cluster
