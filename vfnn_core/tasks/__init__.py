"""What a model is trained to do: the batches, the loss and the scores."""
