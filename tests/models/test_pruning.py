import torch
from transformers import AutoConfig, AutoModel

from spacy_tempord.models.modules.bert import Bert
from spacy_tempord.models.modules.pruning import narrow


def test_unused_units_go_and_copies_are_folded_into_the_kept_ones():
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 12, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        "bert", vocab_size=50, num_hidden_layers=2, initializer_range=0.3, **sizes
    )
    encoder = Bert.take_over(AutoModel.from_config(config)).eval().requires_grad_(False)
    for block in encoder.encoder.layer:
        first, second = block.intermediate.dense, block.output.dense
        second.weight[:, 0] = 0
        first.weight[1], second.weight[:, 1] = first.weight[2], second.weight[:, 2] / 10
        first.bias += 1  # No other unit is idle.
    unseen = torch.randint(50, (1, 20))
    before = encoder(unseen).last_hidden_state
    narrow(encoder, 10, torch.randint(50, (8, 30)).tolist())
    assert {block.output.dense.weight.shape for block in encoder.encoder.layer} == {(16, 10)}
    assert torch.allclose(encoder(unseen).last_hidden_state, before, atol=2e-3)
