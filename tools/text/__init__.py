"""Korean and English text: decoding, words, sentences and figures."""
