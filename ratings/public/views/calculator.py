from django.http import HttpRequest, HttpResponse

from federation.office.current import today
from ratings.public.calculator import calculate
from ratings.public.forms import CalculatorForm
from ratings.public.guide import chosen_list, guide_page


def calculator(request: HttpRequest, code: str | None = None) -> HttpResponse:
    chosen, day = chosen_list(code), today()
    rulebook = chosen.rules.on(day)
    form = CalculatorForm(rulebook, request.GET)
    answer = calculate(chosen.rules, day, form.asker(), form.games()) if form.is_valid() else None
    return guide_page(
        request,
        "calculator",
        "ratings/public/calculator/calculator.html",
        chosen,
        form=form,
        answer=answer,
        rulebook=rulebook,
    )
