// Anything with numbered citations that the viewer can open: an answer, a comparison, a list of changes.

export class Footnoted {
  /** Has `citations`, and for a turn the rest of rag_workflow's output. */
  answer = null;
  openFootnote = null;

  constructor(element) {
    this.element = element;
  }

  citation(n) {
    return this.answer?.citations.find((citation) => citation.n === n);
  }

  /** Gives the citation the next number, and returns that. */
  cite(citation) {
    this.answer ??= { citations: [] };
    return this.answer.citations.push({ ...citation, n: this.answer.citations.length + 1 });
  }

  markFootnote(n) {
    this.openFootnote = n;
    for (const mark of this.element.querySelectorAll("[data-footnote]")) {
      mark.ariaCurrent = mark.dataset.footnote === String(n) ? "true" : null;
    }
  }
}
