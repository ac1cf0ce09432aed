//! What happens to dropped files, whatever their format.

pub mod counting_allocator;
mod damaged_zips;
mod folders_and_images;
mod limits;
mod missing_files;
mod order_and_repair;
mod packages;
mod picture_formats;
mod real_files;
