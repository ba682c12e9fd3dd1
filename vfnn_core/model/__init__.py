"""What a model computes, and its gradients. Read field, integrators and network, in that order."""
