"""Read and run many documents: resuming, processes and Dask."""
