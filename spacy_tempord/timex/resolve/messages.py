"""Give each message of a text a story of its own, which starts from the message's date."""

from bisect import bisect_right
from collections.abc import Callable

from ...layout import Message
from ..moment import Moment
from ..partial import Mention
from .habits import speaking_from_now
from .story import Placed, Story

_TITLE_LENGTH = 80
#: Places the mention with this index in a story, and moves the story on.
Place = Callable[[Story, int], Placed]


class Stories:
    """The stories of a text's messages. Each is opened, by reading its date, when first needed."""

    def __init__(self, document: Story, mentions: list[Mention], place: Place) -> None:
        self.text, self.mentions, self.place = document.text, mentions, place
        self.messages = self.text.layout.messages
        self.stories = {0: document}
        #: The date that each opened message states.
        self.dates: dict[int, Moment | None] = {0: self._read_date(document, self.messages[0])}
        #: The stamp of the last entry under each message.
        self.stamps: dict[int, Moment] = {}
        #: A day that a heading or a line such as "On 6 May:" has named since the last stamp.
        self.announced: Moment | None = None
        now = document.now or self.dates[0]
        self.stories[0] = Story(self.text, now, document.habits, document.frames)

    def of(self, number: int) -> Story:
        """Return the story of the message with this index."""
        unopened, parent = [], number
        while parent not in self.stories:
            unopened.append(parent)
            parent = self.messages[parent].parent or 0
        for child in reversed(unopened):
            self._open(child, parent)
            parent = child
        return self.stories[number]

    def notice(self, mention: Mention, placed: Placed) -> None:
        """Remember a day that the stamps below it will lie on."""
        if isinstance(placed, Moment) and placed.within("day") and not mention.ends_range:
            line = self.text.line_at(mention.start)
            end = self.text.plain_offset(line.end)
            is_title = line.start == 0 and line.end < _TITLE_LENGTH
            if is_title or line.kind == "heading" or self.text.lower.endswith(":", 0, end):
                self.announced = placed

    def _read_date(self, story: Story, message: Message) -> Moment | None:
        if message.date is None:
            return None
        start, end = map(self.text.plain_offset, message.date)
        index = bisect_right(self.mentions, start, key=lambda mention: mention.end)
        date = None
        while index < len(self.mentions) and self.mentions[index].start < end:
            placed = self.mentions[index].date and self.place(story, index)
            if isinstance(placed, Moment) and placed.within("day"):
                date = placed
            index += 1
        return date

    def _open(self, number: int, parent: int) -> None:
        message, above = self.messages[number], self.stories[parent]
        if message.kind == "entry":
            date = self._read_stamp(message, parent)
        else:
            date = self._read_date(Story(self.text, above.now, above.habits, above.frames), message)
        self.dates[number] = date
        now, habits = above.now, above.habits
        if date and self._is_written_on(date, message, parent):
            now, habits = date, habits if date.unknown else speaking_from_now(habits)
        elif message.kind == "reply" or (message.kind == "mail" and parent):
            now, habits = above.some_day(), habits._replace(is_news=False)  # Some earlier day.
        story = self.stories[number] = Story(self.text, now, habits, above.frames)
        if date and message.date and message.kind == "entry":
            story.move_to(date, self.text.plain_offset(message.date[1]))
            story.scene = None if message.author else story.scene

    def _is_written_on(self, date: Moment, message: Message, parent: int) -> bool:
        """Say whether a message's date is its "now". A line of a schedule only tells of its day."""
        above = self.stories[parent]
        if message.kind != "entry" or message.author or date.unknown:
            return not (date.unknown and above.now)
        # Notes may be added to a file long after its date line.
        return not above.is_ahead(date) or (parent == 0 and above.now is self.dates[0])

    def _is_background(self, date: Moment, message: Message) -> bool:
        """Say whether an item only tells what led up to the day that a timeline is about."""
        is_item = self.text.layout.lines[message.line].kind == "stamp" and not date.clock
        return bool(is_item and self.announced and date.day < self.announced.day)

    def _read_stamp(self, message: Message, parent: int) -> Moment | None:
        """A stamp goes on from the one before, whatever dates were spoken of between them."""
        above = self.stories[parent]
        under_entry = self.dates[parent] if self.messages[parent].kind == "entry" else None
        before = self.announced or self.stamps.get(parent) or under_entry
        end = self.text.plain_offset(self.text.layout.lines[message.line].start)
        if before:
            above.move_to(before, end)
        date = self._read_date(above, message)
        if date and not self._is_background(date, message):
            self.stamps[parent], self.announced = date, None
            above.move_to(date, end)
        return date
