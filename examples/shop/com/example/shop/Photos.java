package com.example.shop;

import dev.cellj.api.Env;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.r2.R2Bucket;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2PutOptions;
import java.util.List;

/** A photo for each product in R2, and a static picture for those that have none. */
record Photos(R2Bucket bucket, Fetcher assets) {
    static final int MAX_BYTES = 5 << 20;

    /** Not SVG, which can hold script. */
    private static final List<String> TYPES = List.of("image/jpeg", "image/png", "image/webp");

    static Photos of(Env env) {
        return new Photos(env.get("PHOTOS", R2Bucket.class), env.get("ASSETS", Fetcher.class));
    }

    void put(Product product, Request upload) {
        String type = upload.headers()
                .get("Content-Type")
                .filter(TYPES::contains)
                .orElseThrow(() -> new Refusal(415, "A photo's Content-Type is one of " + TYPES + "."));
        bucket.put(
                product.id(), upload.body(), R2PutOptions.of(R2Metadata.none().contentType(type)));
    }

    Response serve(Product product, Request request) {
        Response photo = bucket.serve(product.id(), request);
        if (photo.status() == 404) {
            return assets.fetch(request.withUrl("https://assets/no-photo.svg"));
        }
        // Whatever the bytes are, a browser takes them for a picture, and runs nothing.
        return photo.withHeader("X-Content-Type-Options", "nosniff")
                .withHeader("Content-Security-Policy", "sandbox")
                .withHeader("Cache-Control", "no-cache");
    }
}
