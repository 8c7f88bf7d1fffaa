//! Drives the window for the frame benchmark.
