"""A release: its structural check, its report, its sign-offs and its downloads."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from questionbank import api as bank
from questionbank.web.access import Request
from questionbank.web.downloads import download
from review import api
from review.releasing import layout
from review.releasing.edition import SIGN_OFFS
from review.releasing.report import parts_of

from .audits import audit_of, auditing, refusals_shown


@auditing
def release_page(request: Request, pk: int) -> HttpResponse:
    audit = audit_of(request, pk)
    if request.method == "POST":
        with refusals_shown(request):
            if (kind := request.POST.get("sign", "")) in SIGN_OFFS:
                api.sign_off(request.user, audit, kind, request.POST.get("sha256", ""))
            return redirect("job", api.start_release(request.user, audit).pk)
    release, edition = api.current_release(audit), api.edition_of(audit.batch)
    signed = api.standing_sign_offs(release) if release else {}
    is_up_to_date = release is not None and api.is_up_to_date(release)
    context = {
        "audit": audit,
        "release": release,
        "latest": audit.releases.last(),
        "is_up_to_date": is_up_to_date,
        "may_sign": release and is_up_to_date and release.outcome["passed"] and not edition.blockers,
        "sign_offs": [(kind, name, signed.get(kind)) for kind, name in SIGN_OFFS.items()],
        "reviewers": api.independent_reviewers(release) if release else [],
        "is_publishable": release and api.is_publishable(release),
        "parts": parts_of(edition),
        "method": edition.method,
        "earlier": audit.releases.exclude(pk=release.pk if release else 0).reverse()[:20],
    }
    return render(request, "review/audit/release.html", context)


@auditing
def release_download(request: Request, pk: int, release_id: int, what: str) -> HttpResponse:
    release = get_object_or_404(audit_of(request, pk).releases, pk=release_id)
    stem = f"release-{release.content_sha256[:12]}"
    if what == "files":
        return download(bank.file_bytes(release.asset_id), f"{stem}{'-draft' if release.outcome['draft'] else ''}.zip")
    if what == "manifest":
        return download(api.release_file(release, layout.MANIFEST) or b"", f"{stem}-{layout.MANIFEST}")
    if what == "publication" and api.is_publishable(release):
        return download(api.publication(release), f"{stem}-to-publish.zip")
    raise Http404
