//! The workspace's tests, benchmarks and judge bundles.
