//go:build !js

package api

import (
	"context"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/users"
)

func (c *call) sessions() error      { return c.answer(c.Sessions.List(c.ctx, c.Caller)) }
func (c *call) newDeviceCode() error { return c.answer(c.Sessions.NewDeviceCode(c.ctx, c.Caller)) }

// ClaimRequest signs a browser in with a code from another.
type ClaimRequest struct {
	Code string `json:"code" required:"true"`
}

func (c *call) useDeviceCode() error {
	var body ClaimRequest
	if err := c.decode(&body); err != nil {
		return err
	}
	secret, err := c.Sessions.UseDeviceCode(c.ctx, c.Caller, body.Code)
	if err == nil {
		c.SetCookie(secret)
	}
	return c.answer(struct{}{}, err)
}

func (c *call) revokeSession() error {
	defer c.Referee.Notify(c.Caller.Person()) // which ends the streams of that session
	return c.noContent(c.Sessions.Revoke(c.ctx, c.Caller, c.ID))
}

func (c *call) me() error              { return c.answer(c.Users.Me(c.ctx, c.Caller)) }
func (c *call) createAccount() error   { return forward(c, users.CreateRequest{}, c.Users.Create) }
func (c *call) newRecoveryCode() error { return c.answer(c.Users.NewRecoveryCode(c.ctx, c.Caller)) }

func (c *call) deleteAccount() error {
	err := c.Users.Delete(context.WithoutCancel(c.ctx), c.Caller.Person())
	if err == nil {
		c.SetCookie(model.NewSecret())
	}
	return c.noContent(err)
}

func (c *call) beginPasskey() error { return c.answer(c.Users.BeginPasskey(c.ctx, c.Caller)) }
func (c *call) addPasskey() error   { return forward(c, users.PasskeyRequest{}, c.Users.AddPasskey) }
func (c *call) removePasskey() error {
	return c.noContent(c.Users.RemovePasskey(c.ctx, c.Caller, c.ID))
}
func (c *call) beginPasskeyLogin() error { return c.answer(c.Users.BeginPasskeyLogin(c.ctx, c.Caller)) }
func (c *call) login() error             { return signIn(c, c.Users.Login) }
func (c *call) passkeyLogin() error      { return signIn(c, c.Users.PasskeyLogin) }

// signIn is forward for a method that makes a session.
func signIn[Body any](c *call, method func(context.Context, model.Caller, Body) (users.SignedIn, error)) error {
	var body Body
	if err := c.decode(&body); err != nil {
		return err
	}
	session, err := method(c.ctx, c.Caller, body)
	if err == nil {
		c.SetCookie(session.Secret)
	}
	return c.answer(session, err)
}

func (c *call) userProfile() error { return c.answer(c.Users.Profile(c.ctx, c.Caller, c.ID)) }
func (c *call) leaderboard() error { return c.answer(c.Users.Leaderboard(c.ctx, c.Query.Get("game"))) }
func (c *call) blocks() error      { return c.answer(c.Users.Blocks(c.ctx, c.Caller)) }
func (c *call) block() error       { return forward(c, users.BlockRequest{}, c.Users.Block) }
func (c *call) unblock() error     { return c.noContent(c.Users.Unblock(c.ctx, c.Caller, c.ID)) }
