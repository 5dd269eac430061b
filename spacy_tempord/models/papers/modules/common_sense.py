"""The network of Ning et al.'s common sense encoder."""

import torch
from torch import Tensor, nn


class VerbPairNetwork(nn.Module):
    """The logit that the first of two verbs in a text starts first. Row 0 is any unknown verb."""

    def __init__(self, lemmas: list[str], width: int) -> None:
        super().__init__()
        self.rows = {lemma: row for row, lemma in enumerate(lemmas, start=1)}
        self.embed = nn.Embedding(len(lemmas) + 1, width, padding_idx=0)
        self.embed.weight.data *= 0.1
        self.compare = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        return self.compare(self.embed(pairs).flatten(1))[:, 0]

    def fit(self, pairs: Tensor, before: Tensor, after: Tensor) -> None:
        """Maximise the likelihood of the counts."""
        optimizer = torch.optim.Adam(self.parameters(), lr=0.01)
        batches = [batch for _ in range(3) for batch in torch.randperm(len(pairs)).split(1024)]
        # A short table is read more often, as it would get too few steps to be learned.
        for batch in batches * max(1, 100 // len(batches)):
            logits = self(pairs[batch])
            softplus = nn.functional.softplus
            loss = before[batch] @ softplus(-logits) + after[batch] @ softplus(logits)
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
