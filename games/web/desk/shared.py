"""What the pages of a ladder and of a tournament share. Each of the two has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Generic, NamedTuple, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import audit
from accounts.models import AuditEntry, Player
from accounts.requests import visitor
from games.matches.errors import NotFound
from games.rules.errors import Refusal
from games.web.desk.forms import ButtonForm
from games.web.htmx import is_htmx
from games.web.posted import posted

Subject = TypeVar("Subject")  # Not translated: a type.
View = Callable[..., HttpResponse]


class Tab(NamedTuple):
    label: str
    # The name of the address that it leads to, and of any others at which it is marked.
    page: str
    also: tuple[str, ...] = ()

    @property
    def pages(self) -> tuple[str, ...]:
        return (self.page, *self.also)


class Action(NamedTuple):
    """What a button does. `run` takes the form's fields by their names, and may raise a Refusal."""

    # None for a button that sends nothing else.
    form: type[Form] | None
    run: Callable[..., object]
    success: str


class CompetitionPages(ABC, Generic[Subject]):
    # What templates call the subject.
    subject_name: str
    # The template that the desk's own base extends. It has a block called `page`.
    base_template: str
    # The template that words one entry of the log.
    log_entry_template: str
    page_length: int

    @abstractmethod
    def named(self, slug: str, viewer: Player | None) -> Subject:
        """Raises NotFound, also for one that is hidden from the viewer."""

    @abstractmethod
    def runs(self, player: Player, subject: Subject) -> bool: ...

    @abstractmethod
    def desk_tabs(self, subject: Subject) -> list[Tab]: ...

    def find(self, request: HttpRequest, slug: str) -> Subject:
        try:
            return self.named(slug, visitor(request))
        except NotFound:
            raise Http404 from None

    def may_run(self, request: HttpRequest, subject: Subject) -> bool:
        """A suspended organiser may not even look: a desk shows links that make accounts."""
        player = visitor(request)
        if player is None or player.is_suspended(timezone.now()):
            return False
        return self.runs(player, subject)

    def desk_page(self, view: View) -> View:
        """Keeps a view to the organisers, and gives it the subject in place of its slug."""

        @never_cache
        @login_required
        @wraps(view)
        def page(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
            subject = self.find(request, slug)
            if not self.may_run(request, subject):
                raise PermissionDenied
            return view(request, subject, **more)

        return page

    def paginate(self, request: HttpRequest, rows: Any) -> Page[Any]:
        return Paginator(rows, self.page_length).get_page(request.GET.get("page"))

    def log_page(self, request: HttpRequest, log: QuerySet[AuditEntry]) -> dict[str, Any]:
        """The context of desk/log.html."""
        page = self.paginate(request, log.select_related("by").order_by("-pk"))
        entries = audit.with_names(page)
        return {"page": page, "entries": entries, "entry_template": self.log_entry_template}

    def render(
        self, request: HttpRequest, subject: Subject, template: str, **context: Any
    ) -> HttpResponse:
        here = request.resolver_match and request.resolver_match.url_name
        tabs = self.desk_tabs(subject)
        shared = {
            self.subject_name: subject,
            "subject": subject,
            "base_template": self.base_template,
            "you_run_it": self.may_run(request, subject),
            "desk_tabs": tabs,
            "desk_tab": next((tab for tab in tabs if here in tab.pages), None),
        }
        return render(request, template, shared | context)

    def run(self, request: HttpRequest, subject: Subject, action: Action) -> bool:
        """Runs the action on what was posted, and says how it went. False if it was refused."""
        try:
            values = posted(request, action.form) if action.form else {}
            action.run(**values)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return False
        if not is_htmx(request):
            messages.success(request, action.success)
        return True

    def run_pressed(
        self, request: HttpRequest, subject: Subject, actions: Mapping[str, Action]
    ) -> bool:
        """Runs the action that the pressed button names. False if none was pressed, or refused."""
        button = ButtonForm(request.POST)
        action = actions.get(button.cleaned_data["act"]) if button.is_valid() else None
        return action is not None and self.run(request, subject, action)


def offset_of(page: Page[Any]) -> int:
    """For lists that are read by position, and so are paged as a `range` of their length."""
    return (page.number - 1) * page.paginator.per_page
