package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.web.Call;
import dev.cellj.api.web.Router;
import java.security.MessageDigest;

/** The shop's routes. A request comes here only if no file of {@code public} has its path. */
public final class App implements Worker {
    private static final int MAX_JSON_BYTES = 4096;

    private static final Router<Env> ROUTES = Router.<Env>create()
            .filter("/api", App::withShopper)
            .filter("/api", bodyOfAtMost(MAX_JSON_BYTES))
            .filter("/admin", App::adminOnly)
            .filter("/admin/products", bodyOfAtMost(MAX_JSON_BYTES))
            .filter("/admin/photos", bodyOfAtMost(Photos.MAX_BYTES))
            .get("/photos/{id}", (env, call) -> Photos.of(env).serve(product(env, call), call.request()))
            .get("/api/products", (env, _) -> Response.json(Catalogue.of(env).all()))
            .get("/api/cart", (env, call) -> Response.json(Carts.of(env).get(call.get(Shopper.class))))
            .post("/api/cart", App::changeCart)
            .post("/api/orders", App::checkOut)
            .get("/admin/orders", (env, _) -> Response.json(Orders.of(env).latest()))
            .put("/admin/products", App::putProduct)
            .put("/admin/photos/{id}", App::putPhoto);

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
        try {
            return ROUTES.route(env, request);
        } catch (Refusal refusal) {
            return refusal.response();
        }
    }

    private static Response changeCart(Env env, Call call) {
        Change change = call.request().body().json(Change.class);
        Product product = Catalogue.of(env).get(change.product());
        return Response.json(Carts.of(env).update(call.get(Shopper.class), cart -> cart.plus(product, change.by())));
    }

    private static Response checkOut(Env env, Call call) {
        Checkout checkout = call.request().body().json(Checkout.class);
        Shopper shopper = call.get(Shopper.class);
        Carts carts = Carts.of(env);
        Orders.Order order = Orders.of(env).place(checkout, carts.get(shopper));
        carts.deleteRevision(shopper, checkout.revision());
        return Response.json(order);
    }

    private static Response putProduct(Env env, Call call) {
        Catalogue.of(env).put(call.request().body().json(Product.class));
        return Response.status(204);
    }

    private static Response putPhoto(Env env, Call call) {
        Photos.of(env).put(product(env, call), call.request());
        return Response.status(204);
    }

    private static Product product(Env env, Call call) {
        return Catalogue.of(env).get(call.param("id"));
    }

    private static Response withShopper(Env env, Call call, Router.Next next) throws Exception {
        Shopper shopper = Shopper.of(call.request());
        return shopper.cookie()
                .setOn(next.proceed(call.with(Shopper.class, shopper)))
                .withHeader("Cache-Control", "no-store");
    }

    private static Response adminOnly(Env env, Call call, Router.Next next) throws Exception {
        byte[] given = call.request().headers().get("Authorization").orElse("").getBytes(UTF_8);
        byte[] expected = ("Bearer " + env.get("ADMIN_TOKEN", String.class)).getBytes(UTF_8);
        // This takes the same time wherever the first wrong byte is.
        return MessageDigest.isEqual(given, expected)
                ? next.proceed(call)
                : Response.text("Send the admin token as a bearer token.")
                        .withStatus(401)
                        .withHeader("WWW-Authenticate", "Bearer");
    }

    private static Router.Filter<Env> bodyOfAtMost(int bytes) {
        return (_, call, next) -> {
            long length = call.request().body().length();
            if (length < 0 || length > bytes) {
                throw new Refusal(length < 0 ? 411 : 413, "Send a Content-Length of at most " + bytes + " bytes.");
            }
            return next.proceed(call);
        };
    }

    record Change(String product, int by) {}
}
