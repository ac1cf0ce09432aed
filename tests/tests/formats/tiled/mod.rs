//! Tiled's maps and tilesets.

mod examples;
mod export;
mod import;
mod latest;
mod odd_sizes;
mod round_trip;
