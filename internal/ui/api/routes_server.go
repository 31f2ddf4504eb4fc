//go:build !js

package api

import (
	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/clubs"
	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/lobby"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/users"
)

// Shared has the parts that are of use only where several people reach one Sower. Their routes,
// and all that they call, are left out of a browser's engine.
type Shared struct {
	Lobby *lobby.Service
	// Only a host has the rest.
	Users     *users.Service
	Clubs     *clubs.Service
	EventHost *events.Host
}

func serverRoutes() []Route {
	return []Route{
		gameAction("join", OnServers, Limits{Reserved: true, TakesSeat: true}, play.JoinRequest{}, (*call).join),
		gameAction("draw", OnServers, inGame, game.Ref{}, acting(game.Propose(model.DrawProposal))),
		gameAction("takeback", OnServers, inGame, game.Ref{}, acting(game.Propose(model.TakebackProposal))),
		gameAction("rematch", OnServers, inGame, game.Ref{}, acting(game.Propose(model.RematchProposal))),
		gameAction("decline", OnServers, inGame, game.Ref{}, acting(game.Decline())),
		gameAction("abort", OnServers, inGame, game.Ref{}, acting(game.Abort())),
		gameAction("arrive", OnHosts, inGame, game.Ref{}, acting(game.Arrive())),
		gameAction("claim", OnServers, inGame, play.ClaimRequest{}, (*call).claim),
		gameAction("say", OnServers, inGame, SayRequest{}, (*call).say),
		{Method: "GET", Path: "/api/inbox", Access: WithLibrary, Where: OnServers, Answer: lobby.Inbox{}, handle: (*call).inbox},
		{Method: "GET", Path: "/api/inbox/events", Access: WithLibrary, Where: OnServers, Kind: Watch, Answer: Stream{InboxLine{}, Fault{}}, handle: (*call).inboxEvents},
		{Method: "GET", Path: "/api/games/{id}/events", Access: Anyone, Where: OnServers, Kind: Watch, Answer: Stream{EventLine{}, Fault{}}, handle: (*call).events},
		{Method: "GET", Path: "/api/games/{id}/review", Access: Anyone, Where: OnServers, Answer: &library.Review{}, handle: (*call).savedReview},
		{Method: "POST", Path: "/api/games/{id}/review", Access: Anyone, Where: OnServers, Body: analysis.Review{}, Answer: &library.Review{}, handle: (*call).acceptReview},

		{Method: "GET", Path: "/api/network", Access: OwnerOnly, Where: AtHome, Answer: Network{}, handle: (*call).network},
		{Method: "POST", Path: "/api/network", Access: OwnerOnly, Where: AtHome, Answer: Network{}, handle: (*call).openNetwork},
		{Method: "DELETE", Path: "/api/network", Access: OwnerOnly, Where: AtHome, Answer: Network{}, handle: (*call).closeNetwork},
	}
}

func hostRoutes() []Route {
	seating, guessable := Limits{TakesSeat: true}, Limits{Guessable: true}
	routes := []Route{
		{Method: "GET", Path: "/api/engine", Access: Anyone, Answer: EngineAddress{}, handle: (*call).engine},
		{Method: "POST", Path: "/api/engine/check", Access: VisitorOnly, Body: game.Spec{}, Answer: struct{}{}, handle: (*call).checkNotPlaying},
		{Method: "POST", Path: "/api/devices", Access: VisitorOnly, Answer: account.DeviceCode{}, handle: (*call).newDeviceCode},
		{Method: "POST", Path: "/api/devices/claim", Access: Anyone, Limits: guessable, Body: ClaimRequest{}, Answer: struct{}{}, handle: (*call).useDeviceCode},
		{Method: "GET", Path: "/api/sessions", Access: VisitorOnly, Answer: account.SessionList{}, handle: (*call).sessions},
		{Method: "DELETE", Path: "/api/sessions/{id}", Access: VisitorOnly, handle: (*call).revokeSession},

		{Method: "GET", Path: "/api/me", Access: VisitorOnly, Answer: users.Me{}, handle: (*call).me},
		{Method: "POST", Path: "/api/account", Access: VisitorOnly, Limits: Limits{TakesName: true}, Body: users.CreateRequest{}, Answer: users.Recovery{}, handle: (*call).createAccount},
		{Method: "DELETE", Path: "/api/account", Access: WithOwnAccount, handle: (*call).deleteAccount},
		{Method: "POST", Path: "/api/account/recovery-code", Access: WithOwnAccount, Answer: users.Recovery{}, handle: (*call).newRecoveryCode},
		{Method: "POST", Path: "/api/account/passkey-options", Access: WithOwnAccount, Answer: users.PasskeyOptions{}, handle: (*call).beginPasskey},
		{Method: "POST", Path: "/api/account/passkeys", Access: WithOwnAccount, Body: users.PasskeyRequest{}, Answer: users.Me{}, handle: (*call).addPasskey},
		{Method: "DELETE", Path: "/api/account/passkeys/{id}", Access: WithOwnAccount, handle: (*call).removePasskey},
		{Method: "POST", Path: "/api/login", Access: VisitorOnly, Limits: guessable, Body: users.LoginRequest{}, Answer: users.SignedIn{}, handle: (*call).login},
		{Method: "POST", Path: "/api/login/options", Access: VisitorOnly, Limits: seating, Answer: users.PasskeyOptions{}, handle: (*call).beginPasskeyLogin},
		{Method: "POST", Path: "/api/login/passkey", Access: VisitorOnly, Limits: guessable, Body: users.PasskeyLoginRequest{}, Answer: users.SignedIn{}, handle: (*call).passkeyLogin},

		{Method: "GET", Path: "/api/users/{id}", Access: Anyone, Answer: users.Profile{}, handle: (*call).userProfile},
		{Method: "GET", Path: "/api/leaderboard", Access: Anyone, Query: []string{"game"}, Answer: users.Leaderboard{}, handle: (*call).leaderboard},
		{Method: "GET", Path: "/api/blocks", Access: VisitorOnly, Answer: users.BlockList{}, handle: (*call).blocks},
		{Method: "POST", Path: "/api/blocks", Access: VisitorOnly, Body: users.BlockRequest{}, Answer: users.BlockList{}, handle: (*call).block},
		{Method: "DELETE", Path: "/api/blocks/{id}", Access: VisitorOnly, handle: (*call).unblock},

		{Method: "GET", Path: "/api/seeks", Access: VisitorOnly, Answer: lobby.SeekList{}, handle: (*call).seeks},
		{Method: "POST", Path: "/api/seeks", Access: VisitorOnly, Limits: seating, Body: lobby.SeekRequest{}, Answer: lobby.Outcome{}, handle: (*call).seek},
		{Method: "POST", Path: "/api/seeks/{id}/renew", Access: VisitorOnly, Answer: lobby.Outcome{}, handle: (*call).renewSeek},
		{Method: "POST", Path: "/api/seeks/{id}/accept", Access: VisitorOnly, Limits: seating, Answer: game.Snapshot{}, handle: (*call).acceptSeek},
		{Method: "DELETE", Path: "/api/seeks/{id}", Access: VisitorOnly, handle: (*call).removeSeek},

		{Method: "POST", Path: "/api/events/{id}/join", Access: WithAccount, Answer: events.View{}, handle: (*call).joinEvent},
		{Method: "POST", Path: "/api/events/{id}/leave", Access: WithAccount, Answer: events.View{}, handle: (*call).leaveEvent},
		{Method: "GET", Path: "/api/events/{id}/boards", Access: Anyone, Answer: events.LiveBoards{}, handle: (*call).eventBoards},
	}
	routes = append(routes, clubRoutes()...)
	for i := range routes {
		routes[i].Where = OnHosts
	}
	return routes
}
