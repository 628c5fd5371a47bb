package com.example.shop;

import dev.cellj.api.Request;
import dev.cellj.api.web.Cookie;
import java.util.UUID;
import java.util.regex.Pattern;

/** A browser, known by a cookie that nobody else can guess. */
record Shopper(String id) {
    private static final String COOKIE = "shopper";
    private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

    static Shopper of(Request request) {
        return new Shopper(Cookie.read(request, COOKIE)
                .filter(ID.asMatchPredicate())
                .orElseGet(() -> UUID.randomUUID().toString()));
    }

    Cookie cookie() {
        return Cookie.of(COOKIE, id).withMaxAge(Carts.LIFETIME);
    }
}
