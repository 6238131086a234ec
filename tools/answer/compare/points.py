"""What a provision is about, in terms that hold from one insurer to the next."""

from dataclasses import dataclass

from tools.answer.compare.likeness import likeness
from tools.document.evidence import SearchResult
from tools.document.model import Role
from tools.domain.contracts import core_name
from tools.domain.topics import Topic, article_topics, cover_topics

SAME_NAME = 0.6  # the likeness at which two riders, or two articles, are called the same
# Together these say what a cover pays, and insurers divide that among them as they like.
_COVER_ROLES: tuple[Role, ...] = ("benefit", "exclusion", "detail")


@dataclass(frozen=True, slots=True)
class Point:
    """`covers` and `articles` are the standard ones that its headings name. `rider` is empty in the main terms."""

    covers: frozenset[Topic]
    rider: str
    articles: frozenset[Topic]
    title: str
    role: Role | None

    def is_other_cover(self, other: "Point") -> bool:
        """Whether the two are known to be about different covers, as flight delay and hijacking are."""
        return bool(self.covers and other.covers) and self.covers.isdisjoint(other.covers)

    def is_same_cover(self, other: "Point") -> bool:
        if self.covers and other.covers:
            return not self.covers.isdisjoint(other.covers)
        return self.rider == other.rider or likeness(self.rider, other.rider) >= SAME_NAME

    def is_same(self, other: "Point") -> bool:
        """Whether their places show that the two provisions answer the same point.

        An article such as cooling-off is the same wherever it stands, since some riders repeat it from the main terms.
        """
        if self.role in _COVER_ROLES and other.role in _COVER_ROLES:
            return self.is_same_cover(other)
        if self.articles and other.articles:
            return not (self.articles.isdisjoint(other.articles) or self.is_other_cover(other))
        return self.is_same_cover(other) and likeness(self.title, other.title) >= SAME_NAME


def point_of(passage: SearchResult) -> Point:
    # Main terms may have a chapter for each cover, as a motor policy's do.
    headings = [passage.contract] if passage.in_rider else passage.path[len(passage.scope) : -1]
    title = passage.path[-1] if passage.path else ""
    return Point(
        covers=frozenset(topic for heading in headings for topic in cover_topics(heading)),
        rider=core_name(passage.contract) if passage.in_rider else "",
        articles=frozenset(article_topics(title)),
        title=core_name(title),
        role=passage.role,
    )
