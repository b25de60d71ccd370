require "rails"
require "active_record/railtie"
require "action_controller/railtie"

class Shop < Rails::Application
  config.root = File.expand_path("..", __dir__)
  config.load_defaults 6.1
  config.eager_load = true
  config.cache_classes = true
  config.secret_key_base = "only for a benchmark on loopback"
  config.logger = Logger.new(nil)
  routes.append { %w[item shop buy].each { |action| get "/#{action}/:id" => "shop##{action}" } }
end

Shop.initialize!

class Item < ActiveRecord::Base; end

class Order < ActiveRecord::Base
  belongs_to :item
end

class ShopController < ActionController::Base
  def item
    show [Item.find(params[:id])]
  end

  def shop
    show Item.where(shop_id: params[:id]).order(:name).limit(20)
  end

  def buy
    Item.transaction do
      bought = Item.find(params[:id])
      bought.update!(stock: bought.stock - 1)
      Order.create!(item: bought, note: "Order of item #{bought.id}")
    end
    render plain: "Bought"
  end

  private

  def show(items)
    render html: helpers.tag.ul(helpers.safe_join(items.map { |each| helpers.tag.li("#{each.name}: #{each.stock}") }))
  end
end

# The benchmark sets this variable only to rank settings by hand.
if ENV["SHOP_IMMEDIATE"]
  SQLite3::Database.prepend(Module.new { def transaction(mode = nil) = super(mode || :immediate) })
end
