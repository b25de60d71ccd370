from django.db import transaction
from django.http import HttpResponse
from django.template import Context, Template
from django.urls import path

from shop.models import Item, Order

PAGE = Template("<ul>{% for item in items %}<li>{{ item.name }}: {{ item.stock }}</li>{% endfor %}</ul>")


def item(request, number):
    return HttpResponse(PAGE.render(Context({"items": [Item.objects.get(pk=number)]})))


def shop(request, number):
    return HttpResponse(PAGE.render(Context({"items": Item.objects.filter(shop_id=number).order_by("name")[:20]})))


@transaction.atomic
def buy(request, number):
    bought = Item.objects.get(pk=number)
    bought.stock -= 1
    bought.save(update_fields=["stock"])
    Order.objects.create(item=bought, note=f"Order of item {number}")
    return HttpResponse("Bought")


urlpatterns = [path("item/<int:number>", item), path("shop/<int:number>", shop), path("buy/<int:number>", buy)]
