/**
 * What a web application needs beyond a request and a response: a {@link dev.cellj.api.web.Router}, a
 * {@link dev.cellj.api.web.Cookie}, a {@link dev.cellj.api.web.Form} and {@link dev.cellj.api.web.Multipart} uploads.
 */
package dev.cellj.api.web;
