// Package cluster runs long proofs as jobs that can be resumed and shared between machines.
//
// A [Job] keeps the top of the proof's tree: positions with their proven bounds. It grows the
// tree best first, as job-level proof-number search does. A leaf is a unit of work, which comes
// back proven, refuted or too large, and is then split along the path that its search had
// reached. A result only adds facts, so a unit that is done twice, late or never does no harm,
// and the journal of results is all that a job stores.
//
// Units reach other machines through a work queue of NATS JetStream.
package cluster
