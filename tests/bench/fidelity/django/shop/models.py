from django.db import models


class Item(models.Model):
    shop_id = models.IntegerField()
    name = models.TextField()
    stock = models.IntegerField()

    class Meta:
        db_table = "items"


class Order(models.Model):
    item = models.ForeignKey(Item, models.CASCADE)
    note = models.TextField()

    class Meta:
        db_table = "orders"
